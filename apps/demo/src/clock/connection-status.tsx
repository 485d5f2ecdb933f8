import type { ConnectionStatus as ServerStatus, Status } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { Countdown } from '../ui/countdown'
import { describeError } from '../ui/describe-error'
import { useClock } from './clock-store'
import { ticksBy } from './data'

type Shown = ServerStatus | 'connecting' | 'paused' | 'error'

const WORDING: Record<Shown, { state: string; next?: string; cause?: string }> = {
  connecting: { state: 'Connecting' },
  online: { state: 'Online' },
  retrying: { state: 'Retrying', next: 'Next try' },
  offline: { state: 'Offline', next: 'Next heartbeat' },
  stopped: { state: 'Stopped', cause: 'maxRetries was reached' },
  paused: { state: 'Waiting', cause: 'The tab that holds the request cannot reach the server' },
  error: { state: 'Gave up' },
}

/** A connection is online until a request of its own meets an outage, so the query has the rest of the truth. */
function statusToShow(server: ServerStatus, ticks: Status): Shown {
  if (ticks === 'error') return ticks
  if (server !== 'online' || ticks === 'success') return server
  return ticks === 'paused' ? ticks : 'connecting'
}

export function ConnectionStatus(): ReactNode {
  const { clock, transport } = useClock()
  const server = useStore(clock, (state) => state.server)
  const ticks = useQuery(clock, ticksBy[transport])
  const status = statusToShow(server.status, ticks.status)
  const { state, next, cause = ticks.error && describeError(ticks.error) } = WORDING[status]

  return (
    <div className="run-status" data-status={status}>
      <p role="status" aria-label="Connection">
        <strong>{state}</strong>
        {cause && <span className="cause"> {cause}</span>}
        {next && (
          <span className="cause" aria-hidden="true">
            {` ${next} `}
            <Countdown to={server.nextRetryAt} />
          </span>
        )}
      </p>
      {/* It skips a wait, in whichever tab holds the request, or starts again after stopping or giving up. */}
      <button
        type="button"
        aria-disabled={status === 'online' || status === 'connecting'}
        onClick={ticks.retryNow}
      >
        Retry now
      </button>
    </div>
  )
}
