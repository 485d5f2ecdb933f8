import { expect, test } from 'vitest'
import type { Library } from '../src/libraries'
import { peerWinsOf } from '../src/report/peer-wins'
import { replaceBlocks } from '../src/report/publish'
import { isMet, targetsOf } from '../src/report/targets'
import type { Results } from '../src/results'
import { median, type Series } from '../src/series'

const nothing: Results = {
  size: [],
  features: [],
  speed: [],
  overheads: undefined,
  records: [],
  recordRatios: [],
  outage: [],
  scale: undefined,
  types: [],
}
const stopped: Series = { samples: [], problem: 'over 20 s' }

function speed(library: Library, samples: number[] | Series, rows = 1000) {
  const series = Array.isArray(samples) ? { samples } : samples
  return { library, rows, mount: series, update: series, invalidate: series, heap: series }
}

function verdicts(results: Partial<Results>) {
  return Object.fromEntries(
    targetsOf({ ...nothing, ...results }).map((target) => [target.title, isMet(target)]),
  )
}

test('the median of an even number of samples lies between the middle two', () => {
  expect([median([10, 1, 2]), median([10, 1, 2, 4])]).toEqual([2, 3])
})

test('each speed target is judged against the fastest peer that finished', () => {
  const results = [
    speed('dogged', [75]),
    speed('tanstack', [200]),
    speed('swr', [100]),
    speed('rtk', stopped),
  ]
  expect(verdicts({ speed: results })).toEqual({
    'Mount 1,000 rows, against SWR': false,
    'Update one of 1,000 rows, against SWR': true,
    'Invalidate 1,000 rows, against SWR': false,
  })
})

test('heap is judged over the floor, against TanStack Query', () => {
  const withHeap = (heap: number) =>
    verdicts({
      speed: [
        speed('dogged', [heap]),
        speed('tanstack', [3500]),
        speed('leo', [2000]),
        speed('floor', [1500]),
      ],
    })
  const title = 'Heap per query, 1,000 rows, against TanStack Query'
  expect([withHeap(3500)[title], withHeap(3501)[title]]).toEqual([true, false])
})

test('a measure that we do not finish misses its target and is a win for the peer', () => {
  const results = { ...nothing, speed: [speed('dogged', stopped), speed('swr', [100])] }
  expect(Object.values(verdicts(results))).toEqual([false, false, false])
  expect(peerWinsOf(results)).toContain('Mount 1,000 rows: SWR finishes and dogged-query does not.')
})

test('a peer is named where it is faster, and the floor is not a peer', () => {
  const results = [speed('dogged', [100]), speed('swr', [50]), speed('tanstack', [101]), speed('floor', [10])]
  const wins = peerWinsOf({ ...nothing, speed: results })
  expect(wins.filter((sentence) => sentence.startsWith('Mount'))).toEqual([
    'Mount 1,000 rows: SWR is faster, at 0.50× our figure.',
  ])
})

test('never recovering from an outage misses the target', () => {
  const outcome = { requests: 220, recovery: null }
  expect(verdicts({ outage: [{ library: 'dogged', setting: 'a connection', minutes: 1, outcome }] })).toEqual(
    {
      'Requests in a 1-minute outage, with a connection': true,
      'Recovery from a 1-minute outage, with a connection': false,
    },
  )
})

test('rewriting a block keeps the prose around it', () => {
  expect(replaceBlocks('Before\n<!-- size -->old<!-- /size -->\nAfter', { size: 'new' })).toBe(
    'Before\n<!-- size -->\n\nnew\n\n<!-- /size -->\nAfter',
  )
})

test('a page that lacks a marker is refused', () => {
  expect(() => replaceBlocks('<!-- size -->', { size: 'new' })).toThrow('<!-- /size -->')
})
