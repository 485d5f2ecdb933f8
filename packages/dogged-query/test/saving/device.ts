import { effect, field, infiniteQuery, query, queryFamily, resetQueries } from 'dogged-query'
import { saveQueries } from 'dogged-query/saving'
import { vi } from 'vitest'
import { createJSONStorage, persist } from 'zustand/middleware'
import { installBrowser } from '../support/browser'
import { advance } from '../support/clock'
import { recorded } from '../support/fetchers'
import { createLocalStorage, createStorage } from '../support/storage'
import { storeOf } from '../support/store'

/** Long enough for any change to be saved. */
export const settle = () => advance(1000)

/** A device whose pages share a storage of texts, `persist`'s item and a server. */
export function createDevice({ latency = 0 } = {}) {
  const browser = installBrowser()
  const storage = createStorage({}, { latency })
  const local = createLocalStorage()
  const server = { isUp: true, edition: 1 }

  function open({
    userId = 'ann',
    saving = {},
    queryOptions = {},
    persistOptions = {},
    onLogout = null,
  } = {}) {
    const page = browser.newPage()
    const answer = (what: string) => {
      const text = `${what} ${server.edition} for ${store.getState().userId}`
      return server.isUp ? Promise.resolve(text) : new Promise(() => {})
    }
    const read = recorded(() => answer('inbox'))
    const send = recorded()
    const creator = () => ({
      userId,
      draft: '',
      inbox: query({ fetch: read, ...queryOptions }),
      letter: queryFamily({ fetch: (id) => answer(`letter ${id}`), ...queryOptions }),
      feed: infiniteQuery(({ cursor }) => answer(`page ${cursor}`), undefined, {
        firstCursor: 1,
        nextCursor: (_page, { cursor }) => cursor + 1,
      }),
      send: effect(send, {
        optimistic: (text, { state, patch }) => patch(state.inbox, (inbox) => `${inbox}, ${text}`),
      }),
    })
    const told = vi.fn(onLogout ?? (() => store.setState({ userId: null })))
    const store = storeOf(
      persist(creator, { name: 'mail', storage: createJSONStorage(() => local), ...persistOptions }),
      { owner: (state) => state.userId, onLogout: told },
    )
    const late = field(
      'late',
      query(() => answer('late')),
    )
    return {
      ...page,
      ...saveQueries(store, { name: 'mail', storage, ...saving }),
      store,
      read,
      send,
      onLogout: told,
      late: () => late(store.getState()),
      get now() {
        return store.getState()
      },
      logOut() {
        store.setState({ userId: null })
        resetQueries(store)
      },
    }
  }

  return {
    browser,
    storage,
    local,
    server,
    open,
    /** A page that has loaded its inbox, and saved it. */
    async visit(options?) {
      const page = open(options)
      page.now.inbox.watch()
      await settle()
      return page
    },
    /** A new page, which can show only what is stored. */
    async offline(options?) {
      server.isUp = false
      const page = open(options)
      await settle()
      return page
    },
    holds: (text: string) => [...storage.texts.values()].some((stored) => stored.includes(text)),
    writes: () => storage.log.filter((use) => use.startsWith('set')),
  }
}
