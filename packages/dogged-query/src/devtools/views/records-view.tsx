import { type ReactNode, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { type KindRow, listRecords, type RecordFacts, type RecordRow } from '../engine/records.js'
import { Detail, Facts, FullValue, Preview, Spoken } from '../ui/parts.js'
import { RowList } from '../ui/row-list.js'
import { useNow } from '../ui/use-now.js'
import { countOf, optimisticText, preview } from '../wording.js'

/** How many of the keys that hold a record are named. */
const MOST_HOLDERS = 100

const titleOf = (row: KindRow | RecordRow): string =>
  row.kind === 'record' ? `${row.name} ${preview(row.recordId)}` : row.name

function Cells({ row }: { row: KindRow | RecordRow }): ReactNode {
  if (row.kind === 'kind') {
    return (
      <span className="dq-wide">
        <strong>{row.name}</strong> <small>{countOf(row.size, 'record')}</small>
      </span>
    )
  }
  const { holders, value } = row.facts()
  return (
    <>
      <span>
        {row.name} <Preview value={row.recordId} />
      </span>{' '}
      <span>
        <Spoken>held by </Spoken>
        {[...new Set(holders.map(({ name }) => name))].join(', ')}
      </span>{' '}
      <span className="dq-preview">
        <Preview value={value} />
      </span>
    </>
  )
}

function Holders({ holders }: Pick<RecordFacts, 'holders'>): ReactNode {
  const unnamed = holders.length - MOST_HOLDERS
  return (
    <ul className="dq-holders">
      {holders.slice(0, MOST_HOLDERS).map(({ name, key }) => (
        <li key={`${name}\n${key}`}>
          {name} <code>{key}</code>
        </li>
      ))}
      {unnamed > 0 && <li>and {countOf(unnamed, 'more key')}</li>}
    </ul>
  )
}

function RecordDetail({ row }: { row: KindRow | RecordRow }): ReactNode {
  if (row.kind === 'kind') {
    return (
      <Detail title={row.name}>
        <Facts of={{ Held: countOf(row.size, 'record') }} />
      </Detail>
    )
  }
  const { holders, layers, value } = row.facts()
  return (
    <Detail title={titleOf(row)}>
      <Facts of={{ 'Held by': <Holders holders={holders} />, Optimistic: optimisticText(layers) }} />
      <FullValue value={value} />
    </Detail>
  )
}

/** Every record with the queries that hold it, and the details of one. */
export function RecordsView({ store }: { store: Store<unknown> }): ReactNode {
  useNow(store)
  const [search, setSearch] = useState('')
  const [selectedId, setSelectedId] = useState<string>()
  const all = listRecords(store)
  const term = search.trim().toLowerCase()
  const rows = term ? all.filter((row) => titleOf(row).toLowerCase().includes(term)) : all
  const selected = selectedId ? all.find((row) => row.id === selectedId) : undefined
  if (!all.length) return <p className="dq-empty">This store has no records so far.</p>

  return (
    <>
      <div className="dq-toolbar">
        <input
          type="search"
          aria-label="Filter by kind or id"
          placeholder="Filter by kind or id"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <small>{countOf(rows.filter((row) => row.kind === 'record').length, 'record')}</small>
      </div>
      <div className="dq-split">
        <div className="dq-table dq-records">
          <div className="dq-row dq-head" aria-hidden>
            <span>Kind and id</span>
            <span>Held by</span>
            <span className="dq-preview">Value</span>
          </div>
          {!rows.length && <p className="dq-empty">No record matches.</p>}
          <RowList label="Records" rows={rows} selected={selected} onSelect={(row) => setSelectedId(row.id)}>
            {(row) => <Cells row={row} />}
          </RowList>
        </div>
        {selected && <RecordDetail row={selected} />}
      </div>
    </>
  )
}
