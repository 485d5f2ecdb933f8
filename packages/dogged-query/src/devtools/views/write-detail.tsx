import type { MouseEvent, ReactNode } from 'react'
import type { Waits } from '../engine/waits.js'
import type { CallRow, EffectRow, ParkedRow } from '../engine/writes.js'
import { failureFacts } from '../ui/failure-facts.js'
import { Detail, Facts, FullValue, Preview } from '../ui/parts.js'
import { countOf, preview, timeOfDay } from '../wording.js'
import { WriteStatus } from './write-status.js'

const AWAITS_SESSION = 'Paused on a 401. It goes on after a renewal, a new call, a reload or Retry now.'

/** An effect's buttons take the place of a parked call's, so the second half of a double click may land on them. */
const once =
  (action: () => void) =>
  (event: MouseEvent): void => {
    if (event.detail <= 1) action()
  }

/** All about an effect, with its actions. */
export function EffectDetail({ row, now }: { row: EffectRow; now: number }): ReactNode {
  const { effect } = row
  return (
    <Detail title={row.name}>
      <div className="dq-actions">
        <button type="button" onClick={once(effect.reset)}>
          Reset
        </button>
        <button type="button" aria-disabled={!effect.isPending} onClick={once(effect.retryNow)}>
          Retry now
        </button>
      </div>
      <Facts
        of={{
          'Latest call': <WriteStatus row={row} now={now} />,
          Outbox: row.awaitsSession && AWAITS_SESSION,
          Parked: effect.parked.length > 0 && countOf(effect.parked.length, 'call'),
          ...failureFacts(row.failure),
        }}
      />
      {effect.status === 'success' && <FullValue value={effect.value} />}
    </Detail>
  )
}

function describeWaits({ ids, behind }: Waits): string | false {
  const waits = ids.map((id) => `the id ${preview(id)}`)
  if (behind) waits.push(`${behind.name} ${preview(behind.input)}`)
  return waits.length > 0 && waits.join(', and ')
}

interface CallDetailProps {
  row: CallRow
  now: number
  /** Cancelling takes the call off the list. */
  onCancel: () => void
}

/** All about a pending call. */
export function CallDetail({ row, now, onCancel }: CallDetailProps): ReactNode {
  const waits = row.waits()

  function cancel(): void {
    row.cancel()
    onCancel()
  }

  return (
    <Detail title={`A call of ${row.name}`}>
      <div className="dq-actions">
        <button type="button" aria-disabled={row.status === 'loading'} onClick={row.retryNow}>
          Retry now
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
      <Facts
        of={{
          Status: <WriteStatus row={row} now={now} />,
          Outbox: row.awaitsSession && AWAITS_SESSION,
          Subject: waits.subject !== undefined && <Preview value={waits.subject} />,
          Delay: row.dueAt !== undefined && `until ${timeOfDay(row.dueAt)}`,
          'Waits for': describeWaits(waits),
          Progress: row.reported,
          ...failureFacts(row.failure),
          'Idempotency key': <code>{row.idempotencyKey}</code>,
          Input: <FullValue value={row.input} />,
        }}
      />
    </Detail>
  )
}

interface ParkedDetailProps {
  row: ParkedRow
  now: number
  /** Either action takes the call off the list. */
  onAction: () => void
}

/** All about a parked call, with the two ways out. */
export function ParkedDetail({ row, now, onAction }: ParkedDetailProps): ReactNode {
  const run = (action: 'retry' | 'discard') => (): void => {
    row.call[action]()
    onAction()
  }
  return (
    <Detail title={`A parked call of ${row.name}`}>
      <div className="dq-actions">
        <button type="button" onClick={run('retry')}>
          Retry
        </button>
        <button type="button" onClick={run('discard')}>
          Discard
        </button>
      </div>
      <Facts
        of={{
          Status: <WriteStatus row={row} now={now} />,
          ...failureFacts(row.call.error),
          Input: <FullValue value={row.call.input} />,
        }}
      />
    </Detail>
  )
}
