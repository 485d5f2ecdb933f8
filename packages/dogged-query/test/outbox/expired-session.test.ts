import { resetQueries } from 'dogged-query'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  captureReports,
  httpError,
  networkError,
  sleep,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter, never } from './shelter.js'

withFakeClock()

let browser = null
beforeEach(() => {
  browser = installBrowser()
})

const HOUR = 3_600_000
const expired = httpError(401)

async function pausedQueue(options?) {
  const shelter = createShelter()
  shelter.server.fault = () => expired
  const tab = shelter.open(options)
  const calls = await tab.add('Bo', 'Cy')
  return { ...shelter, tab, calls }
}

describe('a 401', () => {
  it.each([
    ['there is no authenticate', undefined, 1],
    ['authenticate fails', () => Promise.reject(new Error('Sign in again')), 1],
    ['authenticate does not help', () => {}, 2],
  ])('pauses the queue, gives up the lock and says why, when %s', async (_name, authenticate, tries) => {
    const { server, storage, tab, calls } = await pausedQueue({ api: { authenticate } })
    await advance(HOUR)
    expect(server.names()).toEqual(Array(tries).fill('Bo'))
    expect(tab.now.add).toMatchObject({
      status: 'paused',
      lastFailure: expired,
      error: undefined,
      parked: [],
    })
    expect(tab.events.filter(({ error }) => error)).toMatchObject([
      { type: 'retry', key: 'Bo', error: expired },
    ])
    expect((await browser.locks.query()).held).not.toContainEqual({ name: 'dogged-query:outbox:kennel' })
    expect([storage.inputs(), tab.now.dogs.value, tab.told]).toEqual([['Bo', 'Cy'], ['Rex', 'Bo', 'Cy'], []])
    expect(calls.map(({ state }) => state)).toEqual(['pending', 'pending'])
  })

  it('pauses it even if the retry option accepts everything', async () => {
    const { server, tab } = await pausedQueue({ retry: () => true })
    await advance(HOUR)
    expect([server.names(), tab.now.add.status]).toEqual([['Bo'], 'paused'])
  })

  it.each([
    ['the effect', (describeFailure) => ({ describeFailure })],
    ['the connection', (describeFailure) => ({ api: { describeFailure } })],
    ['the store', (describeFailure) => ({ defaults: { describeFailure } })],
  ])(
    'pauses it when only the describeFailure of %s can read it, even as text',
    async (_name, optionsWith) => {
      const { server, open } = createShelter()
      server.fault = () => ({ code: '401' })
      const tab = open(optionsWith(({ code }) => ({ status: code })))
      await tab.add('Bo')
      await advance(HOUR)
      expect([server.names(), tab.now.add.status]).toEqual([['Bo'], 'paused'])
    },
  )

  it('that authenticate cures, however long that takes, pauses nothing', async () => {
    const { server, open } = createShelter()
    server.failNext(expired)
    const tab = open({ api: { authenticate: () => sleep(60_000) } })
    await tab.add('Bo', 'Cy')
    await advance(60_000)
    expect(tab.told).toEqual(['saved Bo', 'saved Cy'])
  })

  it('is waited out when authenticate meets an outage', async () => {
    const { server, open } = createShelter()
    server.failNext(expired, expired)
    const tab = open({ api: { authenticate: vi.fn().mockRejectedValueOnce(networkError()) } })
    await tab.add('Bo')
    await advance(10_000)
    expect(tab.told).toEqual(['saved Bo'])
  })

  it('does not have two tabs wake each other for ever', async () => {
    const { server, open } = await pausedQueue({ api: { authenticate() {} } })
    await open({ api: { authenticate() {} } }).add('Di')
    await advance(1000)
    const tries = server.requests.length
    await advance(HOUR)
    expect(server.requests).toHaveLength(tries)
  })
})

describe('a queue that a 401 has paused goes on', () => {
  it.each([
    ["at the effect's retryNow()", ({ tab }) => tab.now.add.retryNow()],
    ["at the connection's retryNow()", ({ tab }) => tab.now.api.retryNow()],
    ['at a new call', ({ tab }) => tab.add('Di')],
    ['at the next page load', ({ tab, open }) => tab.close().then(() => open())],
    ['when another tab opens', ({ open }) => open()],
  ])('%s', async (_name, resume) => {
    const paused = await pausedQueue()
    paused.server.fault = undefined
    await resume(paused)
    await advance(1000)
    expect(paused.server.dogs.slice(0, 3)).toEqual(['Rex', 'Bo', 'Cy'])
    expect(paused.storage.size()).toBe(0)
  })

  it("when a query's 401 has the session renewed", async () => {
    const authenticate = vi.fn().mockRejectedValueOnce(new Error('Sign in again'))
    const { server, tab } = await pausedQueue({ api: { authenticate } })
    authenticate.mockImplementation(() => Object.assign(server, { fault: undefined, readFault: undefined }))
    server.readFault = () => expired
    tab.now.dogs.trigger()
    await advance(1000)
    expect(tab.told).toEqual(['saved Bo', 'saved Cy'])
    expect(tab.now.dogs.value).toEqual(['Rex', 'Bo', 'Cy'])
  })

  it('in a tab whose session is good, and the paused one hears how each call ended', async () => {
    const { server, open } = createShelter()
    server.fault = (_name, { tab }) => tab === 0 && expired
    const [signedOut] = [open(), open()]
    const calls = await signedOut.add('Bo', 'Cy')
    await advance(1000)
    expect(calls.map(({ value }) => value)).toEqual(['saved Bo', 'saved Cy'])
    expect(signedOut.now.add).toMatchObject({ status: 'success', lastFailure: undefined })
  })

  it('and no longer says that it is paused', async () => {
    const { server, tab } = await pausedQueue()
    server.fault = never
    tab.now.add.retryNow()
    expect(tab.now.add).toMatchObject({ status: 'loading', lastFailure: undefined })
  })

  it('for the next user after a logout, with nothing of the last', async () => {
    const { server, tab } = await pausedQueue()
    resetQueries(tab.store)
    server.fault = undefined
    await tab.add('Di')
    expect(server.dogs).toEqual(['Rex', 'Di'])
  })
})

describe('with an owner of its own', () => {
  const everyone = { owner: () => 'everyone' }
  const owned = { outbox: { owner: (state) => state.user }, defaults: everyone }

  it('each call is stamped', async () => {
    const { stored } = await pausedQueue(owned)
    expect(stored()).toMatchObject([
      { input: 'Bo', owner: 'ann' },
      { input: 'Cy', owner: 'ann' },
    ])
  })

  it('calls are neither shown nor sent while someone else is signed in, and are both once their owner is back', async () => {
    const { server, tab, calls } = await pausedQueue(owned)
    server.fault = undefined
    for (const user of [null, 'bob']) {
      tab.store.setState({ user })
      expect([tab.now.add.pending, tab.now.dogs.value]).toEqual([[], ['Rex']])
      expect(tab.now.add).toMatchObject({ status: 'idle', lastFailure: undefined })
    }
    await tab.add('Di')
    await advance(HOUR)
    expect([server.dogs, calls[0].state]).toEqual([['Rex', 'Di'], 'pending'])
    server.failNext(sleep(50))
    tab.store.setState({ user: 'ann' })
    await advance()
    expect(tab.now.dogs.value).toEqual(['Rex', 'Di', 'Bo', 'Cy'])
    expect(tab.now.add).toMatchObject({ status: 'loading', lastFailure: undefined })
    await advance(100)
    expect(calls.map(({ value }) => value)).toEqual(['saved Bo', 'saved Cy'])
    expect(server.requests.map(({ name, user }) => `${name} ${user}`).slice(1)).toEqual([
      'Di bob',
      'Bo ann',
      'Cy ann',
    ])
  })

  it("a reload as someone else, or as nobody, keeps the calls and doesn't send them", async () => {
    const { server, storage, tab, open } = await pausedQueue(owned)
    await tab.close()
    server.fault = undefined
    const others = [open({ ...owned, user: 'bob' }), open({ ...owned, user: null })]
    await advance(HOUR)
    expect(others.map(({ now }) => now.add.pending)).toEqual([[], []])
    expect(storage.inputs()).toEqual(['Bo', 'Cy'])
    open(owned)
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Bo', 'Cy'])
    expect(others.map(({ told }) => told)).toEqual([[], []])
  })

  it('a change of owner aborts the try in flight, and keeps the call', async () => {
    const { server, storage, open } = createShelter()
    server.fault = never
    const tab = open(owned)
    await tab.add('Bo')
    tab.store.setState({ user: 'bob' })
    await advance(HOUR)
    expect(server.requests.map(({ signal }) => signal.aborted)).toEqual([true])
    expect([storage.inputs(), tab.told]).toEqual([['Bo'], []])
  })

  it('a call is not sent as the user whom authenticate signs in', async () => {
    const { server, open } = createShelter()
    server.failNext(expired)
    const tab = open({ ...owned, api: { authenticate: () => tab.store.setState({ user: 'bob' }) } })
    await tab.add('Bo')
    await advance(HOUR)
    expect(server.requests.map(({ user }) => user)).toEqual(['ann'])
  })

  it('that is kept outside the store, a retry is not sent as someone else', async () => {
    const { server, storage, open } = createShelter()
    let user = 'ann'
    server.failNext(httpError(429, { 'retry-after': '60' }))
    await open({ outbox: { owner: () => user }, retryDelay: () => 0 }).add('Bo')
    await advance(1000)
    user = 'bob'
    await advance(HOUR)
    expect([server.names(), storage.inputs()]).toEqual([['Bo'], ['Bo']])
  })

  it('a call that is still being stored is hidden at once, and keeps its owner', async () => {
    const { storage, stored, server, open } = createShelter()
    const { set } = storage
    storage.set = (key, text) => sleep(500).then(() => set(key, text))
    const tab = open(owned)
    await tab.add('Bo')
    tab.store.setState({ user: 'bob' })
    expect(tab.now.dogs.value).toEqual(['Rex'])
    await advance(1000)
    expect([stored()[0].owner, server.names()]).toEqual(['ann', []])
    tab.store.setState({ user: 'ann' })
    await advance(1000)
    expect(tab.told).toEqual(['saved Bo'])
  })

  it('a result that comes as the owner changes is not shown to the next', async () => {
    const { storage, open } = createShelter()
    const { del } = storage
    storage.del = (key) => sleep(500).then(() => del(key))
    const tab = open(owned)
    await tab.add('Bo')
    tab.store.setState({ user: 'bob' })
    await advance(1000)
    expect([tab.told, tab.now.add.value, tab.now.dogs.value]).toEqual([[], undefined, ['Rex']])
  })

  it('parked calls are listed for their owner only, and cannot be retried as another', async () => {
    const { server, open } = createShelter()
    server.failNext(httpError(500))
    const tab = open({ ...owned, retry: false })
    await tab.add('Bo')
    const [parked] = tab.now.add.parked
    tab.store.setState({ user: 'bob' })
    expect(tab.parked()).toEqual([])
    await expect(parked.retry()).rejects.toMatchObject({ name: 'AbortError' })
    parked.discard()
    tab.store.setState({ user: 'ann' })
    expect(tab.parked()).toEqual(['Bo'])
  })

  it("another owner's waiting calls do not put off the refetch after a write", async () => {
    const { server, tab } = await pausedQueue(owned)
    server.fault = undefined
    tab.store.setState({ user: 'bob' })
    await tab.add('Di')
    expect(server.reads).toHaveLength(1)
  })

  it('that throws, the call is stored as belonging to nobody', async () => {
    const reports = captureReports()
    const { stored, tab } = await pausedQueue({ user: null, outbox: { owner: (state) => state.user.id } })
    await tab.close()
    expect(stored().map(({ owner }) => owner)).toEqual([null, null])
    expect(reports[0]).toContain('TypeError')
  })

  it("a logout deletes every owner's calls", async () => {
    const { storage, tab, calls } = await pausedQueue(owned)
    tab.store.setState({ user: 'bob' })
    resetQueries(tab.store)
    await advance(100)
    expect([storage.size(), calls[0].error.name]).toEqual([0, 'AbortError'])
  })
})

describe("with the store's owner", () => {
  it("stored calls outlast a change of owner, and are that owner's again when they are back", async () => {
    const { server, tab, calls } = await pausedQueue()
    server.fault = undefined
    tab.store.setState({ user: 'bob' })
    expect(tab.now.add.pending).toEqual([])
    await advance(HOUR)
    expect([server.dogs, tab.now.dogs.value, calls[0].state]).toEqual([['Rex'], ['Rex'], 'pending'])
    tab.store.setState({ user: 'ann' })
    await advance(1000)
    expect(calls.map(({ value }) => value)).toEqual(['saved Bo', 'saved Cy'])
    expect(tab.now.dogs.value).toEqual(['Rex', 'Bo', 'Cy'])
  })

  it("a page's first owner inherits the calls that it made for nobody, and a later owner does not", async () => {
    const { stored, tab } = await pausedQueue({ user: null })
    tab.store.setState({ user: 'ann' })
    expect(tab.now.add.pending).toEqual(['Bo', 'Cy'])
    tab.store.setState({ user: null })
    await tab.add('Di')
    tab.store.setState({ user: 'bob' })
    await advance(100)
    expect([tab.now.add.pending, stored().map(({ owner }) => owner)]).toEqual([[], ['ann', 'ann', null]])
  })

  it('an outbox with no owner at all throws at set-up, and says what to add', () => {
    expect(() => createShelter().open({ defaults: { owner: undefined } })).toThrow(
      /"kennel" needs an owner.*'everyone'/,
    )
  })
})
