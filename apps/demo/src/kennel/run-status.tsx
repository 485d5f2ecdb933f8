import type { Query } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { type AppState, useApp } from '../store'
import { Countdown } from '../ui/countdown'
import { describeError } from '../ui/describe-error'
import { timeOfDay } from '../ui/time-of-day'

const DEFAULT_RETRIES = 5

const WORDING = {
  idle: { state: 'Idle', action: 'Refresh' },
  loading: { state: 'Fetching…', action: 'Refresh' },
  retrying: { state: 'Retry', action: 'Retry now' },
  paused: { state: 'Waiting for the server', action: 'Retry now' },
  success: { state: 'Loaded', action: 'Refresh' },
  error: { state: 'Gave up', action: 'Try again' },
}

interface RunStatusProps<Value> {
  label: string
  of: (state: AppState) => Query<AppState, Value>
}

/** Where one query's run stands. It is a reader of its own, so retries re-render this line and no list. */
export function RunStatus<Value>({ label, of }: RunStatusProps<Value>): ReactNode {
  const { status, attempt, nextRetryAt, updatedAt, lastFailure, error, retryNow, trigger } = useQuery(
    useApp,
    of,
  )
  const { state, action } = WORDING[status]
  const failure = error ?? lastFailure
  const isWaiting = status === 'retrying' || status === 'paused'

  return (
    <div className="run-status" data-status={status}>
      <p role="status" aria-label={label}>
        <span className="visually-hidden">{label}: </span>
        <strong>
          {state}
          {status === 'retrying' && (
            <>
              {` ${attempt} of ${DEFAULT_RETRIES} `}
              {/* A screen reader hears of each retry, but not of each second. */}
              <span aria-hidden="true">
                <Countdown to={nextRetryAt} />
              </span>
            </>
          )}
        </strong>
        {status === 'success' && updatedAt && <span className="cause"> at {timeOfDay(updatedAt)}</span>}
        {failure && <span className="cause"> {describeError(failure)}</span>}
      </p>
      {/* One button for every status, so that the focus stays on it. */}
      <button type="button" onClick={isWaiting ? retryNow : trigger}>
        {action}
      </button>
    </div>
  )
}
