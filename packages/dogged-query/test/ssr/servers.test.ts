import {
  connection,
  dehydrate,
  effect,
  field,
  fromStore,
  hydrate,
  infiniteQuery,
  poll,
  queries,
  query,
  queryFamily,
} from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { useHydrate, useQuery } from 'dogged-query/react'
import { acrossTabs } from 'dogged-query/tabs'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { makeStore } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { survivors } from '../support/garbage.js'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
})

const SERVERS = ['Node.js/24', 'Deno/2.5.0', 'Bun/1.3.0', 'Cloudflare-Workers']
const nextTask = () => new Promise((resolve) => setImmediate(resolve))
const emptyStorage = { entries: async () => [], set: async () => {}, del: async () => {} }
const late = field(
  'late',
  queryFamily(async (id) => `late ${id}`),
)

const everyKind = () => ({
  breed: 'collie',
  api: connection(),
  add: effect(async () => {}, {
    outbox: createOutbox({ name: 'kennel', storage: emptyStorage, owner: () => 'everyone' }),
  }),
  dogs: query(
    async () => 'Rex',
    (s) => [s.breed, s.add],
    { refetchInterval: 1000 },
  ),
  seeded: query(async () => 'loaded', undefined, { initialValue: 'seed' }),
  dog: queryFamily(async (id) => `dog ${id}`),
  pages: infiniteQuery(async () => 'page', undefined, { firstCursor: 0, nextCursor: () => null }),
  feed: poll(async () => 'news', undefined, { share: acrossTabs('feed') }),
})

const SELECTORS = [
  (s) => s.dogs,
  (s) => s.seeded,
  (s) => s.dog.at(1),
  (s) => s.dog.at(2),
  (s) => s.pages,
  (s) => s.feed,
  late.at(1),
]

function render(store, data) {
  const Reader = ({ select }) => `${useQuery(store, select).value};`
  const Page = () => {
    useHydrate(store, data)
    return SELECTORS.map((select, key) => createElement(Reader, { select, key }))
  }
  return renderToString(createElement(Page)).replaceAll('<!-- -->', '')
}

async function loadedData() {
  const store = makeStore(everyKind)
  const loaded = [store.now.dogs, store.now.dog.at(1), store.now.pages, late(store.now).at(1)]
  await Promise.all(loaded.map((one) => one.load()))
  return dehydrate(store)
}

function pretendToBe(userAgent) {
  const browser = installBrowser()
  vi.stubGlobal('navigator', { userAgent, locks: browser.locks })
  return browser
}

describe.each(SERVERS)('on %s', (userAgent) => {
  it('making a store and rendering from it reads no date and starts no timer', async () => {
    pretendToBe(userAgent)
    const data = await loadedData()
    const spies = [
      vi.spyOn(Date, 'now'),
      vi.spyOn(globalThis, 'setTimeout'),
      vi.spyOn(globalThis, 'setInterval'),
    ]
    const store = createStore(queries(everyKind))
    const html = render(store, data)
    store.setState({ breed: 'pug' })
    dehydrate(store)
    await nextTask()
    expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0, 0])
    expect(html).toBe('Rex;seed;dog 1;undefined;page;undefined;late 1;')
  })

  it('each request gets its own shared poll, with no lock or channel', async () => {
    const { locks, channels } = pretendToBe(userAgent)
    const request = vi.spyOn(locks, 'request')
    const stores = ['Ann', 'Bob'].map((user) =>
      makeStore(() => ({
        ...everyKind(),
        feed: poll(async () => user, undefined, { share: acrossTabs('feed') }),
      })),
    )
    for (const store of stores) store.now.feed.watch()
    await stores[0].now.add.trigger()
    expect(await Promise.all(stores.map((store) => store.now.feed.load()))).toEqual(['Ann', 'Bob'])
    expect([request.mock.calls.length, channels.size]).toEqual([0, 0])
  })
})

it("a browser's workers share a poll, though they have no document", async () => {
  vi.useFakeTimers()
  pretendToBe('Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0')
  const fetcher = vi
    .fn()
    .mockResolvedValueOnce('news')
    .mockReturnValue(new Promise(() => {}))
  const workers = [0, 1, 2].map(() =>
    makeStore(() => ({ feed: poll(fetcher, undefined, { share: acrossTabs('feed') }) })),
  )
  for (const worker of workers) worker.now.feed.watch()
  await vi.advanceTimersByTimeAsync(500)
  expect(workers.map((worker) => worker.now.feed.value)).toEqual(['news', 'news', 'news'])
  expect(fetcher).toHaveBeenCalledTimes(2)
})

it('a host without WeakRef still loads and collects', async () => {
  vi.useFakeTimers()
  vi.stubGlobal('WeakRef', undefined)
  const store = makeStore(() => ({ dog: queryFamily(async (id) => `dog ${id}`) }))
  expect(await store.now.dog.at(1).load()).toBe('dog 1')
  await vi.advanceTimersByTimeAsync(300_001)
  expect(store.now.dog.entries()).toEqual([])
})

describe('a store that nobody disposes of', () => {
  async function afterUse(creator, use) {
    const store = createStore(queries(creator))
    await use(store)
    return new WeakRef(store)
  }

  it('is collected after a render', async () => {
    const data = await loadedData()
    const refs = []
    for (let count = 0; count < 5; count++)
      refs.push(await afterUse(everyKind, (store) => render(store, data)))
    // React may keep the last tree that it rendered.
    expect(await survivors(refs.slice(0, -1))).toBe(0)
  })

  it('is collected after loads, writes and hand-overs', async () => {
    const data = await loadedData()
    const ref = await afterUse(everyKind, async (store) => {
      hydrate(store, data)
      const { add, dog, dogs, feed } = store.getState()
      await Promise.all([dog.at(5).load(), dogs.trigger(), feed.load(), add.trigger()])
    })
    expect(await survivors([ref])).toBe(0)
  })

  const following = (session, fetcher) => () => ({
    dogs: query(fetcher, () => [fromStore(session, (s) => s.user)]),
  })

  it('is collected though it follows a store that lives on', async () => {
    const session = createStore(() => ({ user: 'Ann' }))
    const ref = await afterUse(
      following(session, async () => 'Rex'),
      (store) => store.getState().dogs.load(),
    )
    expect(await survivors([ref])).toBe(0)
    expect(() => session.setState({ user: 'Bob' })).not.toThrow()
  })

  it('goes on following that store for as long as it has a reader', async () => {
    const session = createStore(() => ({ user: 'Ann' }))
    const asked = []
    const ref = await afterUse(
      following(session, async ({ deps }) => asked.push(...deps)),
      (store) => void store.getState().dogs.watch(),
    )
    await survivors([ref])
    session.setState({ user: 'Bob' })
    await nextTask()
    expect(asked).toEqual(['Ann', 'Bob'])
  })
})
