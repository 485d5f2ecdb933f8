import { type ReactNode, type SubmitEvent, useState } from 'react'
import { parseWaits, SHORTEST_WAIT, useSchedule } from './schedule'

export function ScheduleForm(): ReactNode {
  const { retryIntervals, maxRetries, isStandIn } = useSchedule()
  // Until something is typed, the form follows the schedule in use, which another tab may change.
  const [typed, setTyped] = useState<{ waits: string; limit: string }>()
  const shown = typed ?? { waits: retryIntervals.join(', '), limit: String(maxRetries ?? '') }
  const [isRefused, setIsRefused] = useState(false)

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    const waits = parseWaits(shown.waits)
    setIsRefused(!waits)
    if (!waits) return
    useSchedule.setState({
      retryIntervals: waits,
      maxRetries: shown.limit ? Number(shown.limit) : null,
      isStandIn: false,
    })
    setTyped(undefined)
  }

  return (
    <form className="panel schedule" aria-labelledby="schedule-title" onSubmit={submit}>
      <h2 id="schedule-title">How dogged?</h2>
      <p className="muted">Waits are in ms. The last one is the heartbeat, once offline.</p>
      <div className="row">
        <label>
          <code>retryIntervals</code>
          <input
            value={shown.waits}
            onChange={(event) => setTyped({ ...shown, waits: event.target.value })}
          />
        </label>
        <label>
          <code>maxRetries</code>
          <input
            type="number"
            min={0}
            placeholder="Infinity"
            value={shown.limit}
            onChange={(event) => setTyped({ ...shown, limit: event.target.value })}
          />
        </label>
        <button type="submit" className="primary">
          Apply
        </button>
      </div>
      <p role="status" aria-label="Schedule" className="muted">
        In use in every tab: [{retryIntervals.join(', ')}],{' '}
        {maxRetries === null ? 'never stopping.' : `stopping after retry ${maxRetries}.`}
      </p>
      <p role="alert" className="problem">
        {isRefused && `Give retryIntervals one or more waits, each of ${SHORTEST_WAIT} ms or longer.`}
        {isStandIn && !isRefused && 'The saved schedule was not valid. Apply one to replace it.'}
      </p>
    </form>
  )
}
