import { type ReactNode, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { type CallRow, type EffectRow, listWrites } from '../engine/inventory.js'
import { Badge, Detail, Facts, FullValue, Preview } from '../ui/parts.js'
import { RowList } from '../ui/row-list.js'
import { useNow } from '../ui/use-now.js'
import { preview, progressText } from '../wording.js'

interface RowProps {
  row: EffectRow | CallRow
  now: number
}

function Status({ row, now }: RowProps): ReactNode {
  if (row.kind === 'effect') return <Badge status={row.effect.status} />
  return row.isQueued ? (
    <Badge status="queued" />
  ) : (
    <Badge status={row.status}>{progressText(row, now)}</Badge>
  )
}

function Cells({ row, now }: RowProps): ReactNode {
  if (row.kind === 'call') {
    return (
      <>
        <span>
          {row.name} <Preview value={row.input} />
        </span>{' '}
        <span>
          <Status row={row} now={now} />
        </span>
      </>
    )
  }
  const { pending, isPending } = row.effect
  return (
    <>
      <span>
        <strong>{row.name}</strong>{' '}
        <small>
          {pending.length.toLocaleString('en')} pending{row.hasOutbox && ', outbox'}
        </small>
      </span>{' '}
      <span>{!isPending && <Status row={row} now={now} />}</span>
    </>
  )
}

function WriteDetail({ row, now }: RowProps): ReactNode {
  const status = <Status row={row} now={now} />
  if (row.kind === 'call') {
    return (
      <Detail title={`A call of ${row.name}`}>
        <Facts
          of={{
            Status: status,
            Failure: row.failure !== undefined && preview(row.failure),
            'Idempotency key': <code>{row.idempotencyKey}</code>,
          }}
        />
        <FullValue value={row.input} />
      </Detail>
    )
  }
  const { effect } = row
  return (
    <Detail title={row.name}>
      <div className="dq-actions">
        <button type="button" onClick={effect.reset}>
          Reset
        </button>
      </div>
      <Facts of={{ 'Latest call': status, Failure: effect.error !== undefined && preview(effect.error) }} />
      {effect.status === 'success' && <FullValue value={effect.value} />}
    </Detail>
  )
}

/** Every effect and its pending calls, and the details of one. */
export function WritesView({ store }: { store: Store<unknown> }): ReactNode {
  const [now] = useNow(store)
  const [selectedId, setSelectedId] = useState<string>()
  const rows = listWrites(store)
  const selected = rows.find((row) => row.id === selectedId)
  if (!rows.length) return <p className="dq-empty">This store has no effects.</p>

  return (
    <div className="dq-split">
      <div className="dq-table dq-writes">
        <div className="dq-row dq-head" aria-hidden>
          <span>Effects and their pending calls</span>
          <span>Status</span>
        </div>
        <RowList label="Writes" rows={rows} selected={selected} onSelect={(row) => setSelectedId(row.id)}>
          {(row) => <Cells row={row} now={now} />}
        </RowList>
      </div>
      {selected && <WriteDetail row={selected} now={now} />}
    </div>
  )
}
