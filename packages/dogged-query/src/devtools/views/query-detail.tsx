import type { ReactNode } from 'react'
import type { EntryRow, FamilyRow, QueryActions } from '../engine/inventory.js'
import { Badge, Detail, Facts, FullValue } from '../ui/parts.js'
import { age, countOf, preview, progressText, timeOfDay } from '../wording.js'

interface QueryDetailProps {
  row: EntryRow | FamilyRow
  now: number
  onAction: () => void
}

function EntryFacts({ row, now }: { row: EntryRow; now: number }): ReactNode {
  const { updatedAt, failure } = row
  return (
    <>
      <Facts
        of={{
          Status: <Badge status={row.status}>{progressText(row, now)}</Badge>,
          Failure: failure !== undefined && preview(failure),
          Updated:
            updatedAt !== undefined &&
            `${timeOfDay(updatedAt)}, ${age(updatedAt, now)} ago, ${row.isStale ? 'stale' : 'fresh'}`,
          Readers: row.readers,
          Optimistic: row.layers > 0 && `${countOf(row.layers, 'change')} over the server’s value`,
          Key: !row.isCurrent && 'Cached from before the dependencies changed',
        }}
      />
      {updatedAt !== undefined && <FullValue value={row.value} />}
    </>
  )
}

/** All about one key or family, with its actions. */
export function QueryDetail({ row, now, onAction }: QueryDetailProps): ReactNode {
  const run = (action: keyof QueryActions) => (): void => {
    row.actions()[action]?.()
    onAction()
  }

  return (
    <Detail
      title={
        <>
          {row.name} {row.kind === 'entry' && <code>{row.key}</code>}
        </>
      }
    >
      <div className="dq-actions">
        {row.kind === 'entry' && (
          <button type="button" disabled={!row.isCurrent} onClick={run('refetch')}>
            Refetch
          </button>
        )}
        <button type="button" onClick={run('markStale')}>
          Mark stale
        </button>
        <button type="button" onClick={run('reset')}>
          Reset
        </button>
      </div>
      {row.kind === 'entry' ? (
        <EntryFacts row={row} now={now} />
      ) : (
        <Facts of={{ Family: countOf(row.size, 'key') }} />
      )}
    </Detail>
  )
}
