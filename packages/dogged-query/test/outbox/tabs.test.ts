import { bindFields, disposeQueries, effect, field, queryFamily, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  captureReports,
  httpError,
  makeStore,
  networkError,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter, never } from './shelter.js'

withFakeClock()

let browser = null
beforeEach(() => {
  browser = installBrowser()
})

describe('a tab that is frozen', () => {
  it.each([
    ['in the middle of a try', never],
    ['in an outage', networkError],
    ['during a Retry-After', () => httpError(429, { 'retry-after': '3600' })],
  ])('%s gives up the lock, and learns the outcomes when it thaws', async (_name, fault) => {
    const { server, open } = createShelter()
    server.fault = fault
    const frozen = open()
    const deliver = browser.holdMessages()
    const [bo] = await frozen.add('Bo')
    await open().add('Cy')
    server.fault = undefined
    frozen.freeze()
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Bo', 'Cy'])
    frozen.thaw()
    await advance(100)
    deliver()
    await advance(10_000)
    expect([bo.value, server.names()]).toEqual(['saved Bo', ['Bo', 'Bo', 'Cy']])
    expect(frozen.now.dogs.value).toEqual(['Rex', 'Bo', 'Cy'])
  })

  it('gives up its place in the queue for the lock too', async () => {
    const { server, open } = createShelter()
    server.failNext(never())
    const [first, frozen, third] = [open(), open(), open()]
    await first.add('Bo')
    frozen.freeze()
    await first.close()
    expect([server.requests.map(({ tab }) => tab), third.told]).toEqual([[0, 2], ['saved Bo']])
  })

  it('sends its calls itself when it thaws, if no other has', async () => {
    const { server, open } = createShelter()
    server.failNext(never(), httpError(409))
    const tab = open()
    await tab.add('Bo', 'Cy')
    tab.freeze()
    await advance(20_000)
    expect(server.names()).toEqual(['Bo'])
    tab.thaw()
    await advance(100)
    expect(tab.told).toEqual(['saved Bo', 'saved Cy'])
  })

  it("keeps the next user's calls when it thaws and only then hears of a logout", async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const frozen = open()
    const deliver = browser.holdMessages()
    frozen.freeze()
    const other = open()
    await other.add('Bo')
    resetQueries(other.store)
    await advance(60_000)
    await other.add('Cy')
    await other.close()
    frozen.thaw()
    await advance(100)
    deliver()
    await advance(100)
    expect([storage.inputs(), frozen.now.add.pending]).toEqual([['Cy'], ['Cy']])
  })
})

describe('a tab that lacks an effect', () => {
  const both = { effects: ['add', 'adopt'] }

  async function addAdoptAdd(fault) {
    captureReports()
    const shelter = createShelter({ latency: 20 })
    shelter.server.fault = fault
    const [old, next] = [shelter.open(), shelter.open(both)]
    await old.add('Al')
    next.now.adopt.trigger('Bo')
    await next.add('Cy')
    await advance(1000)
    return { ...shelter, old, next }
  }

  it('hands the queue to one that has it', async () => {
    const { server, old } = await addAdoptAdd(networkError)
    server.fault = undefined
    await advance(10_000)
    expect([server.dogs, old.told]).toEqual([['Rex', 'Al', 'Bo', 'Cy'], ['saved Al']])
  })

  it('hands it over even if a 401 has paused that one', async () => {
    const { server, old } = await addAdoptAdd((name) => name !== 'Al' && httpError(401))
    server.fault = undefined
    old.now.add.retryNow()
    await advance(10_000)
    expect(server.dogs).toEqual(['Rex', 'Al', 'Bo', 'Cy'])
  })

  it('passes the call over when no open tab has it, until one does', async () => {
    const { server, storage, next, open } = await addAdoptAdd(networkError)
    await next.close()
    server.fault = undefined
    await advance(10_000)
    expect([server.dogs, storage.inputs()]).toEqual([['Rex', 'Al', 'Cy'], ['Bo']])
    expect(await browser.locks.query()).toEqual({ held: [], pending: [] })
    open(both)
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Al', 'Cy', 'Bo'])
  })

  it('sends the call itself once that field is bound', async () => {
    const { server, old, next } = await addAdoptAdd(networkError)
    await next.close()
    server.fault = undefined
    await advance(10_000)
    bindFields(old.store, field('adopt', effect(server.add, { outbox: old.outbox })))
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Al', 'Cy', 'Bo'])
  })

  it.each([0, 20, 500])(
    'takes turns with one that lacks another, when a write takes %i ms',
    async (latency) => {
      captureReports()
      const { server, open } = createShelter({ latency })
      server.fault = networkError
      const tabs = [open(), open({ effects: ['adopt'] })]
      const names = ['Al', 'Bo', 'Cy', 'Di', 'Ed', 'Fly']
      for (const [index, name] of names.entries()) {
        ;(index % 2 ? tabs[1].now.adopt : tabs[0].now.add).trigger(name)
        await advance(10)
      }
      server.fault = undefined
      await advance(30_000)
      expect(server.dogs).toEqual(['Rex', ...names])
    },
  )
})

describe('a record that is gone', () => {
  it('is no proof of success: it is stored again, and sent', async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const [sender, other] = [open(), open()]
    await sender.add('Al')
    await other.add('Bo')
    storage.texts.clear()
    await sender.close()
    await advance(5000)
    expect([other.told, storage.inputs()]).toEqual([[], ['Al', 'Bo']])
    server.fault = undefined
    await advance(10_000)
    expect([other.told, server.dogs]).toEqual([
      ['saved Al', 'saved Bo'],
      ['Rex', 'Al', 'Bo'],
    ])
  })

  it('is not brought back by a tab that was frozen, and so may have missed that it was cancelled', async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const frozen = open()
    const deliver = browser.holdMessages()
    const [bo] = await frozen.add('Bo')
    frozen.freeze()
    const other = open()
    await advance(100)
    other.now.add.calls[0].cancel()
    await advance(100)
    server.fault = undefined
    deliver({ areLost: true })
    frozen.thaw()
    await advance(10_000)
    expect([server.dogs, storage.size(), bo.error.name]).toEqual([['Rex'], 0, 'AbortError'])
  })

  it('is not sent again by a tab that opened while it was being deleted', async () => {
    const { server, storage, open } = createShelter()
    const { del } = storage
    storage.del = (key) => sleep(500).then(() => del(key))
    server.failNext(httpError(422))
    await open().add('Bo')
    const late = open()
    await advance(10_000)
    expect([server.names(), late.now.add.pending, storage.size()]).toEqual([['Bo'], [], 0])
  })
})

describe("a call's callbacks", () => {
  /** Bo is made in the second of three tabs, while the first has the lock. */
  async function madeInSecond(fault) {
    const { server, open } = createShelter()
    server.failNext(sleep(500), fault)
    const tabs = [0, 1, 2].map(() => open({ retry: false }))
    await tabs[0].add('Al')
    await tabs[1].add('Bo')
    const toldOfBo = () => tabs.map(({ told }) => told.filter((line) => line.includes('Bo')))
    return { tabs, toldOfBo }
  }

  describe.each([
    ['succeeds', undefined, 'saved Bo'],
    ['is refused', httpError(422), 'Bo: 422'],
    ['is parked', httpError(500), 'Bo: 500'],
  ])('when it %s', (_name, fault, line) => {
    it('run in its maker alone', async () => {
      const { toldOfBo } = await madeInSecond(fault)
      await advance(1000)
      expect(toldOfBo()).toEqual([[], [line], []])
    })

    it.each(['close', 'freeze'])('run in the sender alone after its maker has had to %s', async (leave) => {
      const { tabs, toldOfBo } = await madeInSecond(fault)
      await tabs[1][leave]()
      await advance(1000)
      tabs[1].thaw()
      await advance(5000)
      expect(toldOfBo()).toEqual([[line], [], []])
    })
  })
})

describe.each([
  ['told to wait ten minutes', httpError(429, { 'retry-after': '600' })],
  ['turned away with a 401', httpError(401)],
])('a call that was %s is known to be unsent, so new values show under its change', (_name, fault) => {
  it.each(['in its tab', 'in another tab', 'after a reload'])('%s', async (where) => {
    const { server, open } = createShelter()
    server.fault = () => fault
    const first = open()
    await first.add('Bo', 'Cy')
    if (where === 'after a reload') await first.close()
    const tab = where === 'in its tab' ? first : open()
    await advance(1000)
    server.dogs.push('Al')
    const refreshed = track(tab.now.dogs.trigger())
    await advance(100)
    expect(refreshed.value).toEqual(['Rex', 'Al', 'Bo', 'Cy'])
  })
})

it('a patch of a whole family reaches the entries of another tab and of the next page, as they load', async () => {
  const { storage } = createShelter()
  const open = () =>
    makeStore(() => ({
      pack: queryFamily({ fetch: async (breed) => [`first ${breed}`] }),
      add: effect(never, {
        outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }),
        delay: 60_000,
        optimistic: (name, { state, patch }) =>
          patch(state.pack, (dogs, breed) => [...dogs, `${name} the ${breed}`]),
      }),
    }))
  const [maker, other] = [open(), open()]
  maker.now.add.trigger('Bo')
  await advance(100)
  disposeQueries(maker)
  const loaded = [other, open()].map(({ now }) => track(now.pack.at('pug').load()))
  await advance(100)
  expect(loaded.map(({ value }) => value)).toEqual(Array(2).fill(['first pug', 'Bo the pug']))
})

it('a tab that never got to read a call still refetches what that has changed', async () => {
  const { open } = createShelter()
  const frozen = open()
  const deliver = browser.holdMessages()
  await open().add('Bo')
  deliver()
  await advance(100)
  expect([frozen.now.dogs.value, frozen.told]).toEqual([['Rex', 'Bo'], []])
})

describe('cancel()', () => {
  it("discards this tab's calls in every tab, aborts the one that is being sent, and leaves other tabs' own", async () => {
    const { server, storage, open } = createShelter()
    server.failNext(sleep(100), never())
    const [sender, canceller] = [open(), open()]
    await sender.add('Al')
    const calls = await canceller.add('Bo', 'Cy')
    await sender.add('Di')
    await advance(100)
    canceller.now.add.cancel()
    expect(canceller.now.add).toMatchObject({ pending: ['Di'], error: undefined })
    await advance(5000)
    expect(server.requests[1]).toMatchObject({ name: 'Bo', tab: 0, signal: { aborted: true } })
    expect(calls.map(({ error }) => error.name)).toEqual(['AbortError', 'AbortError'])
    expect([sender.told, canceller.told]).toEqual([['saved Al', 'saved Di'], []])
    for (const { now } of [sender, canceller]) expect(now.dogs.value).toEqual(['Rex', 'Al', 'Di'])
    expect(storage.size()).toBe(0)
  })

  it('covers the calls of an earlier page, but not those of a tab that was open before this one', async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const earlier = open()
    await earlier.add('Al')
    await earlier.close()
    await open().add('Bo')
    const tab = open()
    await advance(100)
    tab.now.add.cancel()
    await advance(100)
    expect(storage.inputs()).toEqual(['Bo'])
  })

  it('in the instant of a thaw leaves the calls that another open tab has stored meanwhile', async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const frozen = open()
    browser.holdMessages()
    await advance(10)
    frozen.freeze()
    await open().add('Bo')
    frozen.store.subscribe(({ add }) => add.isPending && add.cancel())
    frozen.thaw()
    await advance(100)
    expect([storage.inputs(), frozen.now.add.pending]).toEqual([['Bo'], ['Bo']])
  })

  it("of one item of calls takes another tab's too", async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const [maker, other] = [open(), open()]
    const [, cy] = await maker.add('Bo', 'Cy')
    other.now.add.calls[1].cancel()
    await advance(100)
    expect([storage.inputs(), maker.now.add.pending, cy.error.name]).toEqual([['Bo'], ['Bo'], 'AbortError'])
  })

  it.each([0, 250])('leaves no record when it comes %i ms into a slow storing', async (delay) => {
    const { server, storage, open } = createShelter()
    const { set } = storage
    storage.set = (key, text) => sleep(500).then(() => set(key, text))
    const tab = open()
    await advance(10)
    tab.now.add.trigger('Bo')
    if (delay) await advance(delay)
    tab.now.add.cancel()
    await advance(5000)
    expect([server.names(), storage.size(), tab.now.dogs.value]).toEqual([[], 0, ['Rex']])
  })
})

describe('setting effects back to their initial state', () => {
  async function twoEffects() {
    const shelter = createShelter()
    shelter.server.fault = networkError
    const tab = shelter.open({ effects: ['add', 'adopt'] })
    tab.now.adopt.trigger('Al')
    await tab.add('Bo')
    return { ...shelter, tab }
  }

  it("discards one effect's calls, and keeps those of another in the same outbox", async () => {
    const { storage, tab } = await twoEffects()
    tab.store.setState({ add: tab.store.getInitialState().add })
    await advance(100)
    expect([storage.inputs(), tab.now.adopt.pending]).toEqual([['Al'], ['Al']])
  })

  it('empties the outbox when it is the whole state', async () => {
    const { storage, tab } = await twoEffects()
    tab.store.setState(tab.store.getInitialState(), true)
    await advance(100)
    expect(storage.inputs()).toEqual([])
  })
})

it('a result that cannot be cloned stays in its tab, and the others still learn of the success', async () => {
  const { server, open } = createShelter()
  server.add = () => sleep(20).then(() => () => {})
  const [sender, other] = [open(), open()]
  const call = track(sender.now.add.trigger('Bo'))
  await advance(100)
  expect([typeof call.value, other.now.add.status]).toEqual(['function', 'success'])
})

it('a server opens no lock or channel though it has both, and still sends what it finds', async () => {
  const { server, open } = createShelter()
  const request = vi.spyOn(browser.locks, 'request')
  vi.stubGlobal('navigator', { locks: browser.locks, userAgent: 'Node.js/24' })
  server.failNext(never())
  const before = open()
  await before.add('Bo')
  await before.close()
  open()
  await advance(100)
  expect([server.dogs, browser.channels.size, request.mock.calls]).toEqual([['Rex', 'Bo'], 0, []])
})
