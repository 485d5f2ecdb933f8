import { type ReactNode, type SubmitEvent, useState } from 'react'
import { useClockControls } from './controls-store'

export function ScheduleForm(): ReactNode {
  const schedule = useClockControls((state) => state.schedule)
  const setSchedule = useClockControls((state) => state.setSchedule)
  const [intervals, setIntervals] = useState(schedule.retryIntervals.join(', '))
  const [limit, setLimit] = useState(Number.isFinite(schedule.maxRetries) ? String(schedule.maxRetries) : '')
  const [problem, setProblem] = useState('')

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    try {
      setSchedule({
        retryIntervals: intervals.match(/[^\s,]+/g)?.map(Number) ?? [],
        maxRetries: limit === '' ? Number.POSITIVE_INFINITY : Number(limit),
      })
      setProblem('')
    } catch (error) {
      setProblem((error as Error).message)
    }
  }

  return (
    <form className="panel schedule" aria-labelledby="schedule-title" onSubmit={submit}>
      <h2 id="schedule-title">How dogged?</h2>
      <p className="muted">Waits are in ms. The last one is the heartbeat, once offline.</p>
      <div className="row">
        <label>
          <code>retryIntervals</code>
          <input value={intervals} onChange={(event) => setIntervals(event.target.value)} />
        </label>
        <label>
          <code>maxRetries</code>
          <input
            type="number"
            min={0}
            placeholder="Infinity"
            value={limit}
            onChange={(event) => setLimit(event.target.value)}
          />
        </label>
        <button type="submit" className="primary">
          Apply
        </button>
      </div>
      <p role="status" aria-label="Schedule" className="muted">
        In use: [{schedule.retryIntervals.join(', ')}],{' '}
        {Number.isFinite(schedule.maxRetries)
          ? `stopping after retry ${schedule.maxRetries}.`
          : 'never stopping.'}
      </p>
      <p role="alert" className="problem">
        {problem}
      </p>
    </form>
  )
}
