import { type ReactNode, useRef, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { type EffectRow, listWrites, type WriteRow } from '../engine/writes.js'
import { Preview } from '../ui/parts.js'
import { RowList } from '../ui/row-list.js'
import { useNow } from '../ui/use-now.js'
import { CallDetail, EffectDetail, ParkedDetail } from './write-detail.js'
import { WriteStatus } from './write-status.js'

function summaryOf({ effect: { pending, parked }, hasOutbox, awaitsSession }: EffectRow): string {
  const parts = [
    `${pending.length.toLocaleString('en')} pending`,
    parked.length > 0 && `${parked.length.toLocaleString('en')} parked`,
    hasOutbox && (awaitsSession ? 'outbox paused on a 401' : 'outbox'),
  ]
  return parts.filter(Boolean).join(', ')
}

function Cells({ row, now }: { row: WriteRow; now: number }): ReactNode {
  const status = <WriteStatus row={row} now={now} />
  if (row.kind === 'effect') {
    const { isPending } = row.effect
    return (
      <>
        <span className={isPending ? 'dq-wide' : undefined}>
          <strong>{row.name}</strong> <small>{summaryOf(row)}</small>
        </span>{' '}
        {!isPending && <span>{status}</span>}
      </>
    )
  }
  return (
    <>
      <span>
        {row.name} <Preview value={row.kind === 'call' ? row.input : row.call.input} />
      </span>{' '}
      <span>{status}</span>
    </>
  )
}

/** A parked call is known by its identity: by its place, Discard could come to mean the call after it. */
const identityOf = (row: WriteRow): unknown => (row.kind === 'parked' ? row.call : row.id)

/** Every effect with its pending and parked calls, and the details of one. */
export function WritesView({ store }: { store: Store<unknown> }): ReactNode {
  const [now] = useNow(store)
  const [chosen, setChosen] = useState<unknown>()
  const list = useRef<HTMLDivElement>(null)
  const rows = listWrites(store)
  const selected = rows.find((row) => identityOf(row) === chosen)
  if (!rows.length) return <p className="dq-empty">This store has no effects so far.</p>

  function returnToList(): void {
    setChosen(selected?.name)
    list.current?.querySelector<HTMLElement>('[role=listbox]')?.focus()
  }

  return (
    <div className="dq-split">
      <div ref={list} className="dq-table dq-writes">
        <div className="dq-row dq-head" aria-hidden>
          <span>Effects and their calls</span>
          <span>Status</span>
        </div>
        <RowList
          label="Writes"
          rows={rows}
          selected={selected}
          onSelect={(row) => setChosen(identityOf(row))}
        >
          {(row) => <Cells row={row} now={now} />}
        </RowList>
      </div>
      {selected?.kind === 'effect' && <EffectDetail row={selected} now={now} />}
      {selected?.kind === 'call' && <CallDetail row={selected} now={now} onCancel={returnToList} />}
      {selected?.kind === 'parked' && <ParkedDetail row={selected} now={now} onAction={returnToList} />}
    </div>
  )
}
