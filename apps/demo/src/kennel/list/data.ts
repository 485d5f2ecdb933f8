import { fetchJson, field, infiniteQuery } from 'dogged-query'
import type { DogPage } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import { dogRecords } from '../dog-records'

export const dogs = field(
  'dogs',
  infiniteQuery({
    // Each search has its own cache entry.
    deps: (state) => [state.search],
    firstCursor: Number.MAX_SAFE_INTEGER,
    fetch: ({ deps: [search], cursor, signal }) => {
      const parameters = new URLSearchParams({ search, cursor: String(cursor) })
      return fetchJson<DogPage>(`${API_URL}/dogs?${parameters}`, { signal })
    },
    nextCursor: (page) => page.nextCursor,
    holds: (pages, { hold }) => {
      for (const page of pages) hold(dogRecords, page.dogs)
    },
    debounce: 150,
  }),
)
