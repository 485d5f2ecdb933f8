import { disposeQueries, effect, onQueryEvent, query, resetQueries } from 'dogged-query'
import { createOutbox, outboxesRead } from 'dogged-query/outbox'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  history,
  httpError,
  makeStore,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createServer, createStorage, openPage } from './kennel.js'

withFakeClock()

let browser = null
beforeEach(() => {
  browser = installBrowser()
})

const shownIn = ({ store }) => history(store, (state) => state.dogs.value.join())

describe('a call', () => {
  it('is stored before it is sent, and removed when it has succeeded', async () => {
    const [storage, write] = [createStorage(), byHand()]
    const { set } = storage
    storage.set = (key, text) => sleep(500).then(() => set(key, text))
    const { add } = openPage({ ...createServer(), add: write }, storage)
    const [call] = await add('Bo')
    await advance(499)
    expect(write.calls).toEqual([])
    await advance(550)
    const [[key, text]] = storage.texts
    expect(key).toMatch(/^kennel/)
    expect(JSON.parse(text)).toMatchObject({
      version: 3,
      effect: 'add',
      input: 'Bo',
      idempotencyKey: write.last().idempotencyKey,
    })
    await write.last().resolve('saved')
    await advance(50)
    expect(call.value).toBe('saved')
    expect(storage.size()).toBe(0)
  })

  it('that fails for good is removed and undone, and the next one goes', async () => {
    const [server, storage] = [createServer(), createStorage()]
    const { store, add } = openPage(server, storage)
    const calls = await add('Bad', 'Bo')
    await advance(1000)
    expect(calls.map((call) => call.error?.status ?? call.value)).toEqual([422, 'saved Bo'])
    expect(storage.size()).toBe(0)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('says when it has been stored, or that no outbox has it', async () => {
    const storage = createStorage()
    const { store } = openPage(createServer({ down: true }), storage)
    const plain = makeStore(() => ({ add: effect(byHand()) }))
    storage.latency = 100
    const [stored, unstored] = [store, plain].map(({ now }) => track(now.add.trigger('Bo').stored))
    await advance(150)
    expect([stored.state, unstored.value]).toEqual(['pending', false])
    await advance(100)
    expect([stored.value, storage.inputs()]).toEqual([true, ['Bo']])
  })

  it('is stored though the first try at that fails', async () => {
    const storage = createStorage()
    vi.spyOn(storage, 'set').mockRejectedValueOnce(new Error('The disk is busy'))
    const stored = track(openPage(createServer({ down: true }), storage).store.now.add.trigger('Bo').stored)
    await advance(1000)
    expect([stored.value, storage.inputs()]).toEqual([true, ['Bo']])
  })

  it.each([
    ['is full', () => Promise.reject(new DOMException('The disk is full', 'QuotaExceededError'))],
    ['never answers', () => new Promise(() => {})],
  ])('is sent from memory, in its order, if the storage %s', async (_name, set) => {
    const reports = captureReports()
    const server = createServer()
    const { store } = openPage(server, { ...createStorage(), set })
    const stored = ['Bo', 'Cy'].map((name) => track(store.now.add.trigger(name).stored))
    await advance(15_000)
    expect([stored.map(({ value }) => value), server.names()]).toEqual([
      [false, false],
      ['Bo', 'Cy'],
    ])
    expect(reports[0]).toContain('could not write to the outbox "kennel"')
  })

  const cyclic: Record<string, unknown> = {}
  cyclic.self = cyclic

  it.each([
    ['a function', { onDone() {} }],
    ['a cycle', cyclic],
    ['an instance of Dog', [new (class Dog {})()]],
    ['an instance of Blob, which only the default storage keeps', { photo: new Blob(['pixels']) }],
  ])('whose input holds %s rejects unsent, with an error that names the effect', async (cause, input) => {
    const [server, storage] = [createServer(), createStorage()]
    const { store, add } = openPage(server, storage)
    const [call] = await add(input)
    await advance(1000)
    expect(call.error.message).toContain(
      `the input of "add" cannot be stored in its outbox: it holds ${cause}`,
    )
    expect([server.received, storage.size(), store.now.dogs.value]).toEqual([[], 0, ['Rex']])
  })

  it('may have no input', async () => {
    const [storage, write] = [createStorage(), byHand()]
    const open = () =>
      makeStore(() => ({
        ping: effect(write, { outbox: createOutbox({ name: 'pings', storage, owner: () => 'ann' }) }),
      }))
    const first = open()
    first.now.ping.trigger()
    await advance(100)
    disposeQueries(first)
    open()
    await advance(100)
    expect(write.inputs()).toEqual([undefined, undefined])
  })

  it('resolves, and is not sent again and again, when its record cannot be removed', async () => {
    const reports = captureReports()
    const [server, storage] = [createServer(), createStorage()]
    storage.del = () => Promise.reject(new Error('cannot delete'))
    const calls = await openPage(server, storage).add('Bo', 'Cy')
    await advance(60_000)
    expect(calls.map((call) => call.state)).toEqual(['resolved', 'resolved'])
    expect(server.names()).toEqual(['Bo', 'Cy'])
    expect(reports.join()).toContain('cannot delete')
  })

  it('settles though the storage cannot be listed', async () => {
    const reports = captureReports()
    const storage = { ...createStorage(), entries: () => Promise.reject(new Error('cannot list')) }
    const [call] = await openPage(createServer(), storage).add('Bo')
    await advance(60_000)
    expect(call.state).not.toBe('pending')
    expect(reports.join()).toContain('cannot list')
  })
})

describe('calls', () => {
  it('go one at a time in order, across the effects of an outbox, when made in one millisecond', async () => {
    const server = createServer()
    const { store } = openPage(server, createStorage())
    const names = Array.from({ length: 120 }, (_, index) => `dog ${index}`)
    for (const [index, name] of names.entries()) store.now[index % 2 ? 'addLoudly' : 'add'].trigger(name)
    await advance(30_000)
    expect(server.names().map((name) => name.toLowerCase())).toEqual(names)
    expect(server.peak).toBe(1)
  })

  it('keep their order when the first is the slowest to store', async () => {
    const [server, storage] = [createServer(), createStorage()]
    const { set } = storage
    storage.set = (key, text) => sleep(text.includes('"Bo"') ? 500 : 5).then(() => set(key, text))
    await openPage(server, storage).add('Bo', 'Cy')
    await advance(2000)
    expect(server.names()).toEqual(['Bo', 'Cy'])
  })

  it('keep their order across a reload when the clock has been put back', async () => {
    const [server, storage] = [createServer({ down: true }), createStorage()]
    const first = openPage(server, storage)
    await first.add('Bo')
    await advance(100)
    disposeQueries(first.store)
    vi.setSystemTime(Date.now() - 3_600_000)
    await openPage(server, storage).add('Cy')
    await advance(100)
    expect(storage.inputs()).toEqual(['Bo', 'Cy'])
  })

  it.each([
    ['a connection', true],
    ['no connection', false],
  ])(
    'wait out a long outage with %s, and are applied once, in order, though the first reply is lost',
    async (_name, connected) => {
      const server = createServer({ down: true })
      const page = openPage(server, createStorage(), { connected })
      const shown = shownIn(page)
      const calls = await page.add('Bo', 'Cy', 'Di')
      await advance(3_600_000)
      expect(page.store.now.add.pending).toEqual(['Bo', 'Cy', 'Di'])
      Object.assign(server, { down: false, repliesToLose: 1 })
      await advance(120_000)
      expect(server.names()).toEqual(['Bo', 'Bo', 'Cy', 'Di'])
      expect(server.dogs).toEqual(['Rex', 'Bo', 'Cy', 'Di'])
      expect(calls.map((call) => call.value)).toEqual(['saved Bo', 'saved Cy', 'saved Di'])
      expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Cy', 'Rex,Bo,Cy,Di'])
    },
  )

  it('show once when a refetch lands between a lost reply and the next try', async () => {
    const server = Object.assign(createServer(), { repliesToLose: 1 })
    const page = openPage(server, createStorage())
    const shown = shownIn(page)
    await page.add('Bo')
    await advance(100)
    page.store.now.dogs.markStale()
    await advance(10_000)
    expect(shown).toEqual(['Rex', 'Rex,Bo'])
  })

  it('are not given up when only their endpoint is down', async () => {
    const server = createServer()
    let broken = true
    const add = (...args) => (broken ? Promise.reject(httpError(503)) : server.add(...args))
    const page = openPage({ ...server, add }, createStorage())
    const [call] = await page.add('Bo')
    for (let round = 0; round < 30; round++) {
      page.store.now.dogs.trigger()
      await advance(5000)
    }
    expect(call.state).toBe('pending')
    broken = false
    await advance(60_000)
    expect(call.value).toBe('saved Bo')
  })

  it.each([500, 429])('are not lost to a passing %i', async (status) => {
    const server = createServer()
    const add = vi.fn(server.add).mockRejectedValueOnce(httpError(status))
    const [call] = await openPage({ ...server, add }, createStorage()).add('Bo')
    await advance(10_000)
    expect(call.value).toBe('saved Bo')
  })

  it('are sent where there are no Web Locks', async () => {
    vi.stubGlobal('navigator', undefined)
    const server = createServer()
    await openPage(server, createStorage()).add('Bo', 'Cy')
    await advance(1000)
    expect(server.names()).toEqual(['Bo', 'Cy'])
  })
})

describe('after a reload', () => {
  async function queuedAndClosed(server, ...names) {
    const storage = createStorage()
    const page = openPage(server, storage)
    await page.add(...names)
    await advance(100)
    disposeQueries(page.store)
    await advance(100)
    return storage
  }

  it('calls resume with their keys and their optimistic changes, ahead of new ones', async () => {
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, 'Bo', 'Cy')
    const keys = storage.calls().map((record) => record.idempotencyKey)
    const page = openPage(server, storage)
    await page.add('Di')
    await advance(100)
    expect(page.store.now.add.pending).toEqual(['Bo', 'Cy', 'Di'])
    const shown = shownIn(page)
    server.down = false
    await advance(10_000)
    expect(server.names()).toEqual(['Bo', 'Cy', 'Di'])
    expect(server.received.slice(0, 2).map((sent) => sent.idempotencyKey)).toEqual(keys)
    expect(shown).toEqual(['Rex,Bo,Cy,Di'])
    expect(storage.size()).toBe(0)
  })

  it('outboxesRead resolves once the stored changes show', async () => {
    const server = createServer({ down: true })
    const { store } = openPage(server, await queuedAndClosed(server, 'Bo'))
    expect(store.now.dogs.value).toEqual(['Rex'])
    const shown = outboxesRead(store).then(() => store.now.dogs.value)
    await advance(100)
    expect(await shown).toEqual(['Rex', 'Bo'])
  })

  it('a date, a set and a bigint come back from a storage of texts, and what has a toJSON as that', async () => {
    const input = { born: new Date(5), toys: new Set(['ball']), chip: 10n }
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, { ...input, page: new URL('http://kennel.test/bo') })
    const { store } = openPage(server, storage)
    await advance(100)
    expect(store.now.add.pending).toEqual([{ ...input, page: 'http://kennel.test/bo' }])
  })

  it('a read that fails is not taken for an empty queue', async () => {
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, 'Bo')
    vi.spyOn(storage, 'entries').mockRejectedValueOnce(new Error('The database is locked'))
    server.down = false
    await openPage(server, storage).add('Cy')
    await advance(1000)
    expect(server.names()).toEqual(['Bo', 'Cy'])
  })

  it('a storage that could not be read is asked again', async () => {
    captureReports()
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, 'Bo')
    storage.fault = () => new Error('The database is locked')
    server.down = false
    openPage(server, storage)
    await advance(60_000)
    storage.fault = undefined
    await advance(10_000)
    expect(server.names()).toEqual(['Bo'])
  })

  it('a change shows under the keys that its call began under, and no others', async () => {
    const storage = createStorage()
    const open = (board) =>
      makeStore(() => ({
        board,
        cards: query(
          async ({ deps }) => [`${deps[0]} card`],
          (state) => [state.board],
          { lazy: false },
        ),
        add: effect(byHand(), {
          outbox: createOutbox({ name: 'boards', storage, owner: () => 'ann' }),
          delay: 60_000,
          optimistic: (title, { state, patch }) => patch(state.cards, (cards) => [...cards, title]),
        }),
      }))
    const before = open('hiring')
    before.now.add.trigger('Call Ida')
    await advance(100)
    disposeQueries(before)
    const after = open('roadmap')
    await advance(100)
    expect(after.now.cards.value).toEqual(['roadmap card'])
    after.setState({ board: 'hiring' })
    await advance(100)
    expect(after.now.cards.value).toEqual(['hiring card', 'Call Ida'])
  })

  it('a call made by a click resumes with no input', async () => {
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, new Event('click'))
    const { store } = openPage(server, storage)
    await advance(100)
    expect(store.now.add.pending).toEqual([undefined])
  })

  it('a call whose reply was lost is applied once', async () => {
    const server = Object.assign(createServer(), { repliesToLose: 1 })
    const page = openPage(server, await queuedAndClosed(server, 'Bo'))
    const shown = shownIn(page)
    await advance(10_000)
    expect(server.names()).toEqual(['Bo', 'Bo'])
    expect(server.dogs).toEqual(['Rex', 'Bo'])
    expect(shown).toEqual(['Rex', 'Rex,Bo'])
  })

  it('the outcome of a resumed call reaches the callbacks and the event listeners', async () => {
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, 'Bad', 'Bo')
    server.down = false
    const heard = []
    const { store } = openPage(server, storage, {
      onError: (error, name) => heard.push(`${name}: ${error.status}`),
      onSuccess: (result) => heard.push(result),
    })
    onQueryEvent(store, ({ kind, type }) => kind === 'effect' && type === 'error' && heard.push('event'))
    await advance(1000)
    expect(heard.sort()).toEqual(['Bad: 422', 'event', 'saved Bo'])
  })

  it('two tabs both show the calls throughout, and send each once between them', async () => {
    const server = createServer({ down: true })
    const storage = await queuedAndClosed(server, 'Bo', 'Cy', 'Di')
    const tabs = [openPage(server, storage), openPage(server, storage)]
    await advance(5000)
    const shown = tabs.map(shownIn)
    server.down = false
    await advance(10_000)
    expect(server.names()).toEqual(['Bo', 'Cy', 'Di'])
    expect(shown).toEqual([['Rex,Bo,Cy,Di'], ['Rex,Bo,Cy,Di']])
    expect(tabs.map(({ store }) => store.now.add.isPending)).toEqual([false, false])
  })
})

describe('with two tabs open', () => {
  async function twoTabs(...calls) {
    const [server, storage] = [createServer({ down: true }), createStorage()]
    const tabs = [openPage(server, storage), openPage(server, storage)]
    const made = []
    for (const [tab, name] of calls) {
      made.push(...(await tabs[tab].add(name)))
      await advance(100)
    }
    return { server, storage, tabs, calls: made }
  }

  it('calls of both go in the order that they were made, and each promise gets its own outcome', async () => {
    const { server, calls } = await twoTabs([0, 'Bo'], [1, 'Cy'], [1, 'Bad'], [0, 'Di'])
    server.down = false
    await advance(10_000)
    expect(server.names()).toEqual(['Bo', 'Cy', 'Bad', 'Di'])
    expect(server.peak).toBe(1)
    expect(calls.map((call) => call.value ?? call.error?.status)).toEqual([
      'saved Bo',
      'saved Cy',
      422,
      'saved Di',
    ])
  })

  it('the calls of a tab that closes are sent by the other', async () => {
    const { server, storage, tabs } = await twoTabs([0, 'Bo'], [0, 'Cy'])
    disposeQueries(tabs[0].store)
    await advance(100)
    server.down = false
    await advance(10_000)
    expect(server.names()).toEqual(['Bo', 'Cy'])
    expect(storage.size()).toBe(0)
  })

  it('a logout in one stops the other from sending what was queued', async () => {
    const { server, storage, tabs, calls } = await twoTabs([0, 'Bo'], [1, 'Cy'])
    resetQueries(tabs[1].store)
    await advance(200)
    server.down = false
    await advance(60_000)
    expect(server.names()).toEqual([])
    expect(storage.size()).toBe(0)
    expect(calls.map((call) => call.state)).toEqual(['rejected', 'rejected'])
    expect(tabs.map(({ store }) => store.now.dogs.value)).toEqual([['Rex'], ['Rex']])
  })

  it('disposing of both leaves the records, and no lock, channel or timer', async () => {
    const { storage, tabs } = await twoTabs([0, 'Bo'], [1, 'Cy'])
    for (const tab of tabs) disposeQueries(tab.store)
    await advance(100)
    expect(storage.inputs()).toEqual(['Bo', 'Cy'])
    expect(await browser.locks.query()).toEqual({ held: [], pending: [] })
    expect([browser.channels.size, vi.getTimerCount()]).toEqual([0, 0])
  })
})

describe('logout', () => {
  it('forgets every queued write, in memory and in storage, and lets the next user write', async () => {
    const [server, storage] = [createServer({ down: true }), createStorage()]
    const { store, add } = openPage(server, storage)
    const calls = await add('Bo', 'Cy')
    await advance(5000)
    resetQueries(store)
    await add('Di')
    await advance(100)
    expect(storage.inputs()).toEqual(['Di'])
    server.down = false
    await advance(10_000)
    expect(calls.map((call) => call.error?.name)).toEqual(['AbortError', 'AbortError'])
    expect(server.names()).toEqual(['Di'])
  })

  it('removes a record that was still being written', async () => {
    const [server, storage] = [createServer(), createStorage()]
    const { set } = storage
    storage.set = (key, text) => sleep(500).then(() => set(key, text))
    const { store, add } = openPage(server, storage)
    await add('Bo')
    resetQueries(store)
    await advance(5000)
    expect([storage.size(), server.received.length]).toEqual([0, 0])
  })

  it('removes records that had not yet been read', async () => {
    const [server, storage] = [createServer({ down: true }), createStorage()]
    const first = openPage(server, storage)
    first.store.now.add.trigger('Bo')
    await advance(100)
    disposeQueries(first.store)
    await advance(100)
    server.down = false
    const { entries } = storage
    storage.entries = () => entries().then((list) => sleep(500).then(() => list))
    const { store } = openPage(server, storage)
    await advance(100)
    resetQueries(store)
    await advance(5000)
    expect([storage.size(), server.received.length]).toEqual([0, 0])
  })

  it('from the onSuccess of a stored call lets that call resolve', async () => {
    const storage = createStorage()
    const page = openPage(createServer(), storage, { onSuccess: () => resetQueries(page.store) })
    const call = track(page.store.now.add.trigger('Bo'))
    await advance(1000)
    expect(call.value).toBe('saved Bo')
    expect(storage.size()).toBe(0)
  })
})

it.each([
  ['name', {}],
  ['name', { name: '' }],
  ['storage', { name: 'kennel', storage: { getItem() {} } }],
])('createOutbox refuses a bad %s: %o', (option, options) => {
  expect(() => createOutbox(options)).toThrow(option)
})
