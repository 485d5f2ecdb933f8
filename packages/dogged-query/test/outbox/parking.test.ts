import { readFileSync } from 'node:fs'
import { effect, HttpError, query, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  captureReports,
  httpError,
  makeStore,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter, never } from './shelter.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const once = { retry: false }

/** Bo has been parked in the first of `count` tabs, and the server is well again. */
async function boParked(count = 1, error = httpError(500)) {
  const shelter = createShelter({ latency: 5 })
  shelter.server.failNext(error)
  const tabs = Array.from({ length: count }, () => shelter.open(once))
  await tabs[0].add('Bo')
  await advance(100)
  return { ...shelter, tabs, tab: tabs[0] }
}

describe('a parked call', () => {
  it('is listed by the time that onError runs, and never together with its pending call', async () => {
    const { server, open } = createShelter()
    server.failNext(httpError(500))
    const seen = []
    const tab = open({ ...once, onError: (_error, _name, state) => seen.push(state.add.parked.length) })
    tab.store.subscribe(({ add }) => add.parked.length && add.isPending && seen.push('both'))
    await tab.add('Bo')
    expect(seen).toEqual([1])
  })

  it('is listed under its own effect only, in a list that stays the same while other calls come and go', async () => {
    const { server, open } = createShelter()
    server.failNext(httpError(500))
    const tab = open({ ...once, effects: ['add', 'adopt'] })
    await tab.add('Bo')
    const { parked } = tab.now.add
    await tab.add('Cy')
    expect(tab.now.add.parked).toBe(parked)
    expect([parked.length, tab.now.adopt.parked]).toEqual([1, []])
  })

  it('is listed after a reload with its error, and is neither shown nor sent', async () => {
    const reply = { status: 500, statusText: 'Oops', headers: new Headers() }
    const { server, tab, open } = await boParked(1, new HttpError(reply, { title: 'Full' }))
    await tab.close()
    const after = open()
    await advance(60_000)
    const [{ input, error }] = after.now.add.parked
    expect(error).toBeInstanceOf(Error)
    expect({ input, ...error, message: error.message }).toEqual({
      input: 'Bo',
      name: 'HttpError',
      message: 'HTTP 500 Oops',
      status: 500,
      body: { title: 'Full' },
    })
    expect([server.names(), after.now.dogs.value, after.told]).toEqual([['Bo'], ['Rex'], []])
  })

  it('is listed in every tab, and fails in the one that made it', async () => {
    const { server, tabs } = await boParked(3)
    expect(tabs.map((tab) => [tab.parked(), tab.told, tab.now.dogs.value])).toEqual(
      [['Bo: 500'], [], []].map((told) => [['Bo'], told, ['Rex']]),
    )
    expect(server.names()).toEqual(['Bo'])
  })

  it('is left alone by cancel() and reset(), and deleted by a logout in any tab', async () => {
    const { storage, tabs } = await boParked(2)
    tabs[0].now.add.cancel()
    tabs[0].now.add.reset()
    await advance(100)
    expect([tabs[0].parked(), storage.inputs()]).toEqual([['Bo'], ['Bo']])
    resetQueries(tabs[1].store)
    await advance(100)
    expect([tabs.map((tab) => tab.parked()), storage.inputs()]).toEqual([[[], []], []])
  })

  it('keeps its record as it is, so that nothing which fails or races can lose it', async () => {
    const { server, storage, tab } = await boParked()
    server.failNext(httpError(500))
    tab.now.add.parked[0].retry()
    await advance(100)
    expect(storage.log.filter((use) => /^(set|del)/.test(use) && !use.endsWith('#note'))).toHaveLength(1)
    expect([storage.inputs(), tab.parked()]).toEqual([['Bo'], ['Bo']])
  })
})

describe('retry()', () => {
  it.each([
    ['its own tab', 0],
    ['another tab', 1],
  ])('in %s queues the call again with its key, and gives its result', async (_name, index) => {
    const { server, storage, tabs } = await boParked(2, httpError(403))
    tabs[0].now.add.trigger('Cy')
    await advance(2)
    const retried = track(tabs[index].now.add.parked[0].retry())
    expect([tabs[index].parked(), tabs[index].now.dogs.value]).toEqual([[], ['Rex', 'Bo', 'Cy']])
    await advance(1000)
    expect([retried.value, server.names()]).toEqual(['saved Bo', ['Bo', 'Cy', 'Bo']])
    expect(server.requests[2].idempotencyKey).toBe(server.requests[0].idempotencyKey)
    expect([tabs.map((tab) => tab.parked()), storage.size()]).toEqual([[[], []], 0])
  })

  it('outlasts a reload', async () => {
    const { server, tab, open } = await boParked()
    server.failNext(never())
    tab.now.add.parked[0].retry()
    await advance(10)
    await tab.close()
    const after = open()
    await advance(100)
    expect([after.told, after.parked()]).toEqual([['saved Bo'], []])
  })

  it('that fails again parks the call again, with the new error, and one that is refused deletes it', async () => {
    const { server, storage, tabs } = await boParked(2)
    server.failNext(httpError(507), httpError(422))
    tabs[0].now.add.parked[0].retry()
    await advance(100)
    for (const tab of tabs) expect(tab.now.add.parked).toMatchObject([{ error: { status: 507 } }])
    expect(storage.inputs()).toEqual(['Bo'])
    tabs[1].now.add.parked[0].retry()
    await advance(100)
    expect([tabs.map((tab) => tab.parked()), storage.size()]).toEqual([[[], []], 0])
  })

  it('twice sends it once', async () => {
    const { server, tab } = await boParked()
    const [parked] = tab.now.add.parked
    const calls = [track(parked.retry()), track(parked.retry())]
    await advance(100)
    expect(calls.map(({ value }) => value)).toEqual(['saved Bo', 'saved Bo'])
    expect(server.names()).toEqual(['Bo', 'Bo'])
  })

  it('in two tabs at once shows and sends it once', async () => {
    const { server, storage, tabs } = await boParked(2, httpError(403))
    server.fault = () => sleep(500)
    const calls = tabs.map((tab) => track(tab.now.add.parked[0].retry()))
    await advance(100)
    expect(tabs.map(({ now }) => now.dogs.value)).toEqual(Array(2).fill(['Rex', 'Bo']))
    await advance(5000)
    expect(calls.map(({ value }) => value)).toEqual(['saved Bo', 'saved Bo'])
    expect(tabs.map(({ told }) => told)).toEqual([['Bo: 403', 'saved Bo'], []])
    expect([server.dogs, storage.size()]).toEqual([['Rex', 'Bo'], 0])
  })

  it('sends the call though the storage takes no more', async () => {
    captureReports()
    const { storage, tab } = await boParked()
    storage.fault = (method) => method === 'set' && new Error('The disk is full')
    const retried = track(tab.now.add.parked[0].retry())
    await advance(5000)
    expect([retried.value, tab.parked(), storage.size()]).toEqual(['saved Bo', [], 0])
  })

  it('puts the call back in its place, ahead of those that were made after it', async () => {
    const { server, tab } = await boParked()
    server.failNext(sleep(100))
    await tab.add('Cy', 'Di')
    tab.now.add.parked[0].retry()
    await advance(1000)
    expect(server.dogs).toEqual(['Rex', 'Cy', 'Bo', 'Di'])
  })

  it('refetches what the call patched, since that may have had its change all along', async () => {
    const { server, storage } = createShelter()
    const add = vi.fn(server.add).mockImplementationOnce(async (...args) => {
      await server.add(...args)
      throw httpError(500)
    })
    const store = makeStore(() => ({
      dogs: query(server.list),
      add: effect(add, {
        ...once,
        outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }),
        optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name]),
      }),
    }))
    store.now.add.trigger('Bo')
    await advance(100)
    store.now.dogs.watch()
    await advance(100)
    store.now.add.parked[0].retry()
    await advance(100)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('skips populate, since the keys that the call began under are not known', async () => {
    const { server, open } = createShelter()
    const populate = vi.fn()
    server.failNext(httpError(500))
    const tab = open({ ...once, populate })
    await tab.add('Bo')
    tab.now.add.parked[0].retry()
    await advance(100)
    expect(populate).not.toHaveBeenCalled()
    expect(tab.now.dogs.value).toEqual(['Rex', 'Bo'])
  })
})

it('discard() deletes a parked call for good, in every tab, and runs no callback', async () => {
  const { server, storage, tabs } = await boParked(2)
  const [inFirst] = tabs[0].now.add.parked
  tabs[1].now.add.parked[0].discard()
  expect(tabs[1].parked()).toEqual([])
  await advance(100)
  inFirst.retry()
  await advance(100)
  expect([tabs[0].parked(), storage.size(), server.names()]).toEqual([[], 0, ['Bo']])
  expect(tabs.map(({ told }) => told)).toEqual([['Bo: 500'], []])
})

it.each([
  ['refetches, in every tab, if the call may have been applied', 500, ['Rex', 'Bo']],
  ['refetches nothing if the server turned it away', 403, ['Rex']],
])('discard() %s', async (_name, status, shown) => {
  const { server, tabs } = await boParked(2, httpError(status))
  server.dogs.push('Bo')
  tabs[0].now.add.parked[0].discard()
  await advance(100)
  expect(tabs.map(({ now }) => now.dogs.value)).toEqual([shown, shown])
})

it.each([1, 2, 3, 4, 5, 6, 7])(
  'a tab that dies at change %i of the storage, as a call is parked and retried, leaves it to be applied once',
  async (changes) => {
    captureReports()
    const { server, storage, open } = createShelter()
    let left = changes
    const dying = (change) => (key, text) => (left-- > 0 ? change(key, text) : never())
    server.failNext(httpError(500))
    const before = open({
      ...once,
      outbox: { storage: { ...storage, set: dying(storage.set), del: dying(storage.del) } },
    })
    await before.add('Bo')
    before.now.add.parked[0]?.retry()
    await advance(10)
    await before.close()
    const after = open()
    await advance(100)
    after.now.add.parked[0]?.retry()
    await advance(100)
    expect([server.dogs, storage.size()]).toEqual([['Rex', 'Bo'], 0])
  },
)

describe('on a storage that is slow or failing', () => {
  it.each([
    ['cancel()', (tab) => tab.now.add.cancel()],
    ['a logout', (tab) => resetQueries(tab.store)],
  ])('%s in the middle of parking leaves no record', async (_name, act) => {
    const { server, storage, open } = createShelter()
    const { set } = storage
    storage.set = (key, text) => sleep(500).then(() => set(key, text))
    server.failNext(httpError(500))
    const tab = open(once)
    await tab.add('Bo')
    await advance(1200)
    act(tab)
    await advance(5000)
    expect([server.names(), storage.size(), tab.parked(), tab.told]).toEqual([['Bo'], 0, [], []])
  })

  it('a call that cannot be stored as parked is listed, and is tried again at the next page load', async () => {
    const reports = captureReports()
    const { server, storage, open } = createShelter()
    server.fault = () => {
      storage.fault = (method) => method === 'set' && new Error('The disk is full')
      return httpError(500)
    }
    const before = open(once)
    await before.add('Bo')
    await advance(10_000)
    expect([before.parked(), reports]).toEqual([['Bo'], [expect.stringContaining('The disk is full')]])
    await before.close()
    server.fault = storage.fault = undefined
    open()
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Bo'])
  })
})

describe('records of format version 2', () => {
  const records = JSON.parse(readFileSync(new URL('../fixtures/outbox-v2.json', import.meta.url), 'utf8'))

  it.each([
    ['ann', ['Bo'], ['Eve', 'Fly']],
    [7, ['Cy'], ['Eve']],
    ['7', ['Cy'], ['Eve']],
    [null, ['Di'], ['Eve']],
  ])('open for the owner %j', async (user, sent, parked) => {
    const { server, storage, open } = createShelter({ records })
    const tab = open({ user, outbox: { owner: (state) => state.user } })
    await advance(1000)
    expect([server.names(), tab.parked(), storage.size()]).toEqual([sent, parked, 5 - sent.length])
    expect(tab.now.add.parked[0].error).toMatchObject({ status: 500, body: { title: 'The kennel is full' } })
  })

  it.each([
    ['parking', ['Bo'], [], { parked: { name: 'Error', message: 'Oops' } }, {}],
    ['a retry', [], ['Bo'], {}, { parked: { name: 'Error', message: 'Oops' } }],
  ])(
    'that were left twice in the middle of %s count once, as the later',
    async (_name, parked, sent, later, earlier) => {
      const text = (fields) =>
        JSON.stringify({
          version: 2,
          effect: 'add',
          input: 'Bo',
          idempotencyKey: 'k',
          owner: 'ann',
          ...fields,
        })
      const { server, storage, open } = createShelter({
        records: { 'kennel/0001767225600000-k': text(earlier), 'kennel/0001767225600001-k': text(later) },
      })
      const tab = open()
      await advance(1000)
      expect([tab.parked(), server.names(), storage.size()]).toEqual([parked, sent, parked.length])
    },
  )

  it.each([{}, { parked: true }, { parked: null }, { parked: {}, owner: 'ann' }])(
    'are kept and reported when they have only %j',
    async (fields) => {
      const reports = captureReports()
      const text = JSON.stringify({ version: 2, effect: 'add', input: 'Bo', idempotencyKey: 'k', ...fields })
      const { server, storage, open } = createShelter({ records: { 'kennel/0001767225600000-k': text } })
      const tab = open({ outbox: { owner: (state) => state.user } })
      await advance(1000)
      expect([server.names(), tab.parked(), storage.size(), reports.length]).toEqual([[], [], 1, 1])
    },
  )
})
