// The app that each synced tab runs. Tests reach it through `window.app`.

import { batched, fetchJson, poll, queries, query, queryFamily, resetQueries } from 'dogged-query'
import { acrossTabs, syncTabs } from 'dogged-query/tabs'
import { createStore } from 'zustand/vanilla'

const { origin } = location
const requests = []

function ask(name, path, signal) {
  requests.push(name)
  return fetchJson(origin + path, { signal })
}

/** A slow reply, so that the tabs of a test all come to need it meanwhile. */
async function fetchLetters(ids, { signal }) {
  const letter = await ask(`letters ${ids}`, '/letters/1', signal)
  await new Promise((done) => setTimeout(done, 500))
  return ids.map((id) => ({ id, letter }))
}

const creator = () => ({
  user: 'ann',
  dogs: query(({ signal }) => ask('dogs', '/dogs', signal)),
  letter: queryFamily(batched(fetchLetters, { keyOf: ({ id }) => id })),
  live: poll({ fetch: ({ signal }) => ask('live', '/dogs', signal), share: acrossTabs('live') }),
})

const store = createStore(
  queries(creator, { owner: (state) => state.user, onLogout: () => store.setState({ user: null }) }),
)
syncTabs(store, { name: 'app', fields: ['dogs', 'letter'] })

window.app = {
  requests,
  get now() {
    return store.getState()
  },
  logOut() {
    store.setState({ user: null })
    resetQueries(store)
  },
}
