import { beforeEach, expect, it } from 'vitest'
import { advance, httpError, networkError, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter } from './shelter.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const names = Array.from({ length: 1000 }, (_, index) => `dog ${index}`)
const counted = (name, { state, patch }) => patch(state.dogs, (dogs) => dogs.concat(name))

it.each([
  [1, 'without', 30, undefined],
  [1, 'with', 30, counted],
  [2, 'without', 30, undefined],
  [2, 'with', 30, counted],
])(
  'draining 1,000 writes in %i tab(s), %s optimistic changes and at %i ms each, causes at most 50 GETs in each',
  async (count, _name, latency, optimistic) => {
    const { server, open } = createShelter({ latency })
    server.fault = networkError
    const tabs = Array.from({ length: count }, () => open({ optimistic }))
    await tabs[0].add(...names)
    await advance(1000)
    server.fault = undefined
    await advance(1000 * latency + 20_000)
    for (const [index, tab] of tabs.entries()) {
      expect(tab.now.dogs.value).toEqual(['Rex', ...names])
      expect(server.reads.filter((reader) => reader === index).length).toBeLessThanOrEqual(50)
    }
  },
)

it('a queue whose writes take 2 s each refetches about once in 10 s', async () => {
  const { server, open } = createShelter({ latency: 2000 })
  const tab = open({ optimistic: undefined })
  await tab.add(...names.slice(0, 100))
  await advance(210_000)
  expect(tab.now.dogs.value).toEqual(server.dogs)
  expect(server.reads.length).toBeLessThanOrEqual(22)
})

it('a page that opens on 1,000 stored writes with no value to show gets one, for at most 50 GETs', async () => {
  const { server, open } = createShelter({ latency: 5 })
  server.fault = networkError
  const before = open({ optimistic: undefined })
  await before.add(...names)
  await before.close()
  server.fault = undefined
  const tab = open({ optimistic: undefined })
  tab.now.dogs.reset()
  await advance(1000)
  expect(tab.now.dogs.value).toContain('Rex')
  await advance(10_000)
  expect(tab.now.dogs.value).toEqual(['Rex', ...names])
  expect(server.reads.length).toBeLessThanOrEqual(50)
})

it('a write is followed by its refetch within a second, though the next one is blocked', async () => {
  const { server, open } = createShelter()
  server.fault = (name) => name === 'Cy' && httpError(429, { 'retry-after': '3600' })
  const tab = open({ optimistic: undefined })
  await tab.add('Bo', 'Cy')
  await advance(1100)
  expect(tab.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it('a refresh that the user asks for does not wait for the queue to drain', async () => {
  const { server, open } = createShelter({ latency: 500 })
  const tab = open({ optimistic: undefined })
  await tab.add(...names.slice(0, 20))
  await advance(1100)
  tab.now.dogs.trigger()
  await advance(50)
  expect(tab.now.dogs.value).toEqual(server.dogs)
})
