import { type ReactNode, useState } from 'react'
import { markQueriesStale } from '../../query/mark-stale.js'
import type { Store } from '../../store/runtime.js'
import { type EntryFacts, type EntryRow, type FamilyRow, listQueries } from '../engine/queries.js'
import { Badge, Preview, Spoken } from '../ui/parts.js'
import { RowList } from '../ui/row-list.js'
import { useNow } from '../ui/use-now.js'
import { age, countOf, progressText } from '../wording.js'
import { QueryDetail } from './query-detail.js'

const FILTERS = {
  All: () => true,
  Fetching: ({ status }) => status === 'loading' || status === 'retrying' || status === 'paused',
  Failed: ({ failure }) => failure !== undefined,
  Stale: ({ isStale }) => isStale,
  'With readers': ({ readers }) => readers > 0,
} satisfies Record<string, (facts: EntryFacts) => boolean>

type Filter = keyof typeof FILTERS

function matches(row: EntryRow | FamilyRow, term: string, filter: Filter, now: number): boolean {
  if (row.kind === 'family') return filter === 'All' && row.name.toLowerCase().includes(term)
  const facts = row.facts(now)
  return FILTERS[filter](facts) && `${row.name} ${facts.key}`.toLowerCase().includes(term)
}

/** For a query at rest, what matters more than its success: that its value is not the server's, or is old. */
function EntryStatus({ facts, now }: { facts: EntryFacts; now: number }): ReactNode {
  if (facts.status !== 'success') return <Badge status={facts.status}>{progressText(facts, now)}</Badge>
  if (facts.layers > 0 || facts.hasChangedRecords) return <Badge status="optimistic" />
  return <Badge status={facts.isStale ? 'stale' : 'success'} />
}

function Cells({ row, now }: { row: EntryRow | FamilyRow; now: number }): ReactNode {
  if (row.kind === 'family') {
    return (
      <span className="dq-wide">
        <strong>{row.name}</strong> <small>family, {countOf(row.size, 'key')}</small>
      </span>
    )
  }
  const facts = row.facts(now)
  const { updatedAt } = facts
  return (
    <>
      <span data-past={!facts.isCurrent}>
        <strong>{row.name}</strong> <code>{facts.key}</code>
      </span>{' '}
      <span>
        <EntryStatus facts={facts} now={now} />
      </span>{' '}
      <span className="dq-number">
        {updatedAt !== undefined && (
          <>
            {age(updatedAt, now)}
            <Spoken> old</Spoken>
          </>
        )}
      </span>{' '}
      <span className="dq-number">
        {facts.readers}
        <Spoken>{facts.readers === 1 ? ' reader' : ' readers'}</Spoken>
      </span>{' '}
      <span className="dq-preview">{updatedAt !== undefined && <Preview value={facts.value} />}</span>
    </>
  )
}

/** Every query and key, and the details of one. */
export function QueriesView({ store }: { store: Store<unknown> }): ReactNode {
  const [now, redraw] = useNow(store)
  const [search, setSearch] = useState('')
  const [filter, setFilter] = useState<Filter>('All')
  const [selectedId, setSelectedId] = useState<string>()
  const all = listQueries(store)
  const term = search.trim().toLowerCase()
  const rows = term || filter !== 'All' ? all.filter((row) => matches(row, term, filter, now)) : all
  // From all the rows, so that the details stay when an action takes their row out of the filter.
  const selected = selectedId ? all.find((row) => row.id === selectedId) : undefined

  function markAllStale(): void {
    markQueriesStale(store)
    redraw()
  }

  return (
    <>
      <div className="dq-toolbar">
        <input
          type="search"
          aria-label="Filter by name or key"
          placeholder="Filter by name or key"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <select
          aria-label="Filter by status"
          value={filter}
          onChange={(event) => setFilter(event.target.value as Filter)}
        >
          {Object.keys(FILTERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <small>{countOf(rows.filter((row) => row.kind === 'entry').length, 'key')}</small>
        <button type="button" className="dq-push" onClick={markAllStale}>
          Mark all stale
        </button>
      </div>
      <div className="dq-split">
        <div className="dq-table dq-queries">
          <div className="dq-row dq-head" aria-hidden>
            <span>Name and key</span>
            <span>Status</span>
            <span className="dq-number">Age</span>
            <span className="dq-number">Readers</span>
            <span className="dq-preview">Value</span>
          </div>
          {!rows.length && (
            <p className="dq-empty">{all.length ? 'No key matches.' : 'This store has no queries so far.'}</p>
          )}
          <RowList label="Queries" rows={rows} selected={selected} onSelect={(row) => setSelectedId(row.id)}>
            {(row) => <Cells row={row} now={now} />}
          </RowList>
        </div>
        {selected && <QueryDetail row={selected} now={now} onAction={redraw} />}
      </div>
    </>
  )
}
