import { query } from 'dogged-query'
import type { Fetcher } from './fetchers'
import { storeOf } from './store'

/** The usual subject: a `dogs` query keyed by `breed`. `dogs()` gives its present snapshot. */
export function dogStore(fetcher: Fetcher, options?: object, defaults?: object) {
  const store = storeOf(
    () => ({ breed: 'collie' as unknown, visits: 0, dogs: query(fetcher, (s) => [s.breed], options) }),
    defaults,
  )
  return { store, dogs: () => store.getState().dogs, setBreed: (breed: unknown) => store.setState({ breed }) }
}
