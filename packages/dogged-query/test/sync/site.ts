import { bindFields, connection, effect, field, query, queryFamily, records } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { syncTabs } from 'dogged-query/tabs'
import { afterEach, vi } from 'vitest'
import { installBrowser } from '../support/browser'
import { advance, sleep, withFakeClock } from '../support/clock'
import { storeOf } from '../support/store'

export const LATENCY = 20

export function withTabs() {
  withFakeClock()
  afterEach(() => vi.unstubAllGlobals())
}

/** Long enough for any request, message and turn that is under way. */
export const settle = () => advance(500)

export const names = (dogs) => dogs?.map((dog) => dog.name)
export const renamed = (name) => (dog) => ({ ...dog, name })

/** A browser, a server with two dogs, and an app's fields. `openTab()` makes a store that is kept in step. */
export function createSite({ storageDelay = 0 } = {}) {
  const browser = installBrowser()
  const posted = vi.spyOn(BroadcastChannel.prototype, 'postMessage')
  const server = {
    dogs: [
      { id: 1, name: 'Rex', likes: 0 },
      { id: 2, name: 'Fido', likes: 0 },
    ],
    isDown: false,
    requests: [],
  }
  const endpoint = (name, answer) => async (input) => {
    if (server.isDown) throw new TypeError('Failed to fetch')
    server.requests.push(name)
    const reply = structuredClone(answer(input))
    await sleep(LATENCY)
    return reply
  }
  const stored = new Map()
  const outbox = createOutbox({
    name: 'kennel',
    owner: () => 'everyone',
    storage: {
      entries: async () => [...stored],
      set: async (key, text) => void stored.set(key, text),
      del: async (key) => {
        if (storageDelay) await sleep(storageDelay)
        stored.delete(key)
      },
    },
  })
  const dogs = field(
    'dogs',
    records((dog) => dog.id),
  )
  const holds = (value, { hold }) => hold(dogs, value)
  const add = field(
    'add',
    effect(endpoint('add', (name) => void server.dogs.push({ id: server.dogs.length + 1, name }))),
  )
  const likeOnServer = endpoint('like', () => void server.dogs[0].likes++)
  const optimistic = (_, { patch }) => patch(dogs.at(1), (dog) => ({ ...dog, likes: dog.likes + 1 }))
  const app = {
    dogs,
    add,
    list: field('list', query({ deps: () => [add], fetch: endpoint('list', () => server.dogs), holds })),
    search: field('search', query({ fetch: endpoint('search', () => server.dogs), holds })),
    detail: field('detail', queryFamily({ fetch: endpoint('detail', (id) => server.dogs[id - 1]), holds })),
    count: field('count', query({ fetch: endpoint('count', () => server.dogs.length) })),
    like: field('like', effect(likeOnServer, { optimistic })),
    queueLike: field('queueLike', effect(likeOnServer, { optimistic, outbox })),
    save: field(
      'save',
      effect(
        endpoint('save', (dog) => Object.assign(server.dogs[dog.id - 1], dog)),
        { holds },
      ),
    ),
  }

  function openTab(options?, defaults?, state?) {
    const store = storeOf(() => ({ api: connection(), ...state }), { connection: (s) => s.api, ...defaults })
    bindFields(store, outbox)
    const stop = syncTabs(store, { name: 'kennel', ...options })
    return { store, stop, get: (selector) => selector(store.getState()) }
  }

  /** Opens tabs that show these queries, waits until they do, and clears the log of requests. */
  async function openTabs(count, ...shown) {
    const tabs = Array.from({ length: count }, () => openTab())
    for (const tab of tabs) for (const one of shown) tab.get(one).watch()
    await settle()
    server.requests.length = 0
    posted.mockClear()
    return tabs
  }

  return {
    ...app,
    ...browser,
    server,
    endpoint,
    outbox,
    openTab,
    openTabs,
    /** What has been posted on the channels that have this word in their name. */
    messages: (word = '') =>
      posted.mock.calls.flatMap(([message], index) =>
        posted.mock.contexts[index].name.includes(word) ? [message] : [],
      ),
  }
}
