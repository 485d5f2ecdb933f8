import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import type { DogPage } from '../../protocol/dogs'
import { countOf } from '../ui/count-of'
import { DogCard } from './dog-card'
import { LoadMore } from './load-more'
import { RunStatus } from './run-status'
import { useKennel } from './store'

function SearchBox(): ReactNode {
  const search = useKennel((state) => state.search)
  const setSearch = useKennel((state) => state.setSearch)
  return (
    <input
      type="search"
      aria-label="Search by name or breed"
      placeholder="Search by name or breed"
      value={search}
      onChange={(event) => setSearch(event.target.value)}
    />
  )
}

function describeResults({ total, search }: DogPage): string {
  return search ? `${countOf(total, 'dog')} for “${search}”` : countOf(total, 'dog')
}

export function DogList(): ReactNode {
  const { value: pages = [], isPlaceholder } = useQuery(useKennel, (state) => state.dogs, {
    keepPrevious: true,
  })
  const [firstPage] = pages

  return (
    <section className="panel dog-list" aria-label="Dogs">
      <header>
        <SearchBox />
        <p role="status" aria-label="Results">
          {firstPage && describeResults(firstPage)}
        </p>
      </header>
      <RunStatus label="List" of={(state) => state.dogs} />
      {/* Keyed so that the results of a new search start at the top. */}
      <div className="scroller" key={firstPage?.search}>
        <ul className="dog-grid" aria-busy={isPlaceholder}>
          {pages
            .flatMap((page) => page.dogs)
            .map((dog) => (
              <li key={dog.id}>
                <DogCard dog={dog} />
              </li>
            ))}
        </ul>
        {firstPage?.total === 0 && <p className="empty">Nobody answers to that. Try “pug” or “waffles”.</p>}
        <LoadMore />
      </div>
    </section>
  )
}
