import { fetchJson, type InfiniteQuery, infiniteQuery } from 'dogged-query'
import type { StateCreator } from 'zustand'
import type { DogPage } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import type { Kennel } from '.'

export interface ListSlice {
  search: string
  setSearch: (search: string) => void
  dogs: InfiniteQuery<Kennel, DogPage, number>
}

export const createListSlice: StateCreator<Kennel, [], [], ListSlice> = (set) => ({
  search: '',
  setSearch: (search) => set({ search }),
  dogs: infiniteQuery(
    ({ state, cursor, signal }) => {
      const parameters = new URLSearchParams({ search: state.search, cursor: String(cursor) })
      return fetchJson<DogPage>(`${API_URL}/dogs?${parameters}`, { signal })
    },
    // The search is the key. The two effects make the list stale whenever a write settles.
    (state) => [state.search, state.admitDog, state.editDog],
    {
      firstCursor: Number.MAX_SAFE_INTEGER,
      nextCursor: (page) => page.nextCursor,
      debounce: 150,
    },
  ),
})
