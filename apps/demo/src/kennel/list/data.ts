import { fetchJson, field, infiniteQuery } from 'dogged-query'
import { type DogPage, type DogSummary, matchesSearch } from '../../../protocol/dogs'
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

/** The pages with one more dog at their head, if their search finds it. */
export function withArrival(pages: readonly DogPage[], dog: DogSummary): DogPage[] {
  return pages.map((page, index) =>
    index === 0 && matchesSearch(dog, page.search)
      ? { ...page, total: page.total + 1, dogs: [dog, ...page.dogs] }
      : page,
  )
}

/** The pages with one dog fewer in their count, if their search finds it. Its record takes its row away. */
export function withOneFewer(pages: readonly DogPage[], dog: Pick<DogSummary, 'name' | 'breed'>): DogPage[] {
  return pages.map((page) => (matchesSearch(dog, page.search) ? { ...page, total: page.total - 1 } : page))
}
