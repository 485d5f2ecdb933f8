import type { ReactNode } from 'react'
import type { EntryFacts, EntryRow, FamilyRow, QueryActions } from '../engine/queries.js'
import { failureFacts } from '../ui/failure-facts.js'
import { Badge, Detail, Facts, FullValue } from '../ui/parts.js'
import { age, countOf, optimisticText, progressText, timeOfDay } from '../wording.js'

interface QueryDetailProps {
  row: EntryRow | FamilyRow
  now: number
  onAction: () => void
}

function EntryDetail({ facts, now }: { facts: EntryFacts; now: number }): ReactNode {
  const { updatedAt, failure } = facts
  return (
    <>
      <Facts
        of={{
          Status: <Badge status={facts.status}>{progressText(facts, now)}</Badge>,
          ...failureFacts(failure),
          Updated:
            updatedAt !== undefined &&
            `${timeOfDay(updatedAt)}, ${age(updatedAt, now)} ago, ${facts.isStale ? 'stale' : 'fresh'}`,
          Disabled: facts.isCurrent && !facts.isEnabled && 'It loads nothing until it is enabled',
          Readers: facts.readers,
          Optimistic: optimisticText(facts.layers),
          Records: facts.hasChangedRecords && 'It holds a record with a pending change',
          Key: !facts.isCurrent && 'Cached from before the dependencies changed',
        }}
      />
      {updatedAt !== undefined && <FullValue value={facts.value} />}
    </>
  )
}

/** All about one key or family, with its actions. */
export function QueryDetail({ row, now, onAction }: QueryDetailProps): ReactNode {
  const facts = row.kind === 'entry' && row.facts(now)
  const run = (action: keyof QueryActions) => (): void => {
    row.actions()[action]?.()
    onAction()
  }

  return (
    <Detail
      title={
        <>
          {row.name} {facts && <code>{facts.key}</code>}
        </>
      }
    >
      <div className="dq-actions">
        {facts && (
          <button type="button" disabled={!facts.isCurrent || !facts.isEnabled} onClick={run('refetch')}>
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
      {facts && <EntryDetail facts={facts} now={now} />}
      {row.kind === 'family' && <Facts of={{ Family: countOf(row.size, 'key') }} />}
    </Detail>
  )
}
