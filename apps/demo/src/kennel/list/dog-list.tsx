import type { Status } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import type { DogPage } from '../../../protocol/dogs'
import { useApp } from '../../store'
import { countOf } from '../../ui/count-of'
import { RunStatus } from '../run-status'
import { dogs } from './data'
import { DogGrid } from './dog-grid'
import { LoadMore } from './load-more'

function SearchBox(): ReactNode {
  const search = useApp((state) => state.search)
  return (
    <input
      type="search"
      aria-label="Search by name or breed"
      placeholder="Search by name or breed"
      value={search}
      onChange={(event) => useApp.setState({ search: event.target.value })}
    />
  )
}

function describeResults({ total, search }: DogPage): string {
  return search ? `${countOf(total, 'dog')} for “${search}”` : countOf(total, 'dog')
}

function NoAnswer({ status }: { status: Status }): ReactNode {
  const search = useApp((state) => state.search)
  const wanted = search ? `The dogs for “${search}”` : 'The dogs'
  return (
    <p className="empty">
      {wanted} {status === 'error' ? 'could not be fetched' : 'have not come yet'}.
    </p>
  )
}

export function DogList(): ReactNode {
  const { value, status, isPlaceholder } = useQuery(useApp, dogs, { keepPrevious: true })
  // The last search's dogs bridge the moment until the next one's come. After a failure they would pass for its answer.
  const pages = isPlaceholder && status !== 'loading' ? undefined : value
  const firstPage = pages?.[0]

  return (
    <section className="panel dog-list" aria-label="Dogs">
      <header>
        <SearchBox />
        <p role="status" aria-label="Results">
          {firstPage && describeResults(firstPage)}
        </p>
      </header>
      <RunStatus label="List" of={dogs} />
      {/* Keyed so that the results of a new search start at the top. */}
      <div className="scroller" key={firstPage?.search}>
        {pages ? (
          <DogGrid dogs={pages.flatMap((page) => page.dogs)} isBusy={isPlaceholder} />
        ) : (
          <NoAnswer status={status} />
        )}
        {firstPage?.total === 0 && <p className="empty">Nobody answers to that. Try “pug” or “waffles”.</p>}
        <LoadMore />
      </div>
    </section>
  )
}
