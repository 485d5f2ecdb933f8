import type { ReactNode } from 'react'
import type { WriteRow } from '../engine/writes.js'
import { Badge } from '../ui/parts.js'
import { countdown, progressText } from '../wording.js'

/** Where a call stands, or an effect's latest. */
export function WriteStatus({ row, now }: { row: WriteRow; now: number }): ReactNode {
  if (row.kind === 'parked') return <Badge status="parked" />
  if (row.kind === 'effect') {
    return row.latest ? <WriteStatus row={row.latest} now={now} /> : <Badge status={row.effect.status} />
  }
  if (row.dueAt !== undefined && row.dueAt > now)
    return <Badge status="delayed">{`due ${countdown(row.dueAt, now)}`}</Badge>
  if (row.standing) return <Badge status={row.standing} />
  return <Badge status={row.status}>{row.awaitsSession ? 'paused: 401' : progressText(row, now)}</Badge>
}
