import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { Countdown } from '../ui/countdown'
import { useClockControls } from './controls-store'
import { THIS_TAB } from './this-tab'

const WORDING = {
  online: { state: 'Online' },
  retrying: { state: 'Retrying', next: 'Next try' },
  offline: { state: 'Offline', next: 'Next heartbeat' },
  stopped: { state: 'Stopped', cause: 'maxRetries was reached' },
  paused: { state: 'Waiting', cause: 'The tab that holds the request cannot reach the server' },
}

export function ConnectionStatus(): ReactNode {
  const clock = useClockControls((state) => state.clock)
  const transport = useClockControls((state) => state.transport)
  const server = useStore(clock, (state) => state.server)
  const ticks = useStore(clock, (state) => state[transport])
  // A tab that makes no request has nothing to tell its own connection. The holder's trouble shows in the query.
  const isHolderOut =
    server.status === 'online' && ticks.status === 'paused' && ticks.value?.heldBy !== THIS_TAB
  const status = isHolderOut ? 'paused' : server.status
  const { state, next, cause }: { state: string; next?: string; cause?: string } = WORDING[status]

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
      <button
        type="button"
        aria-disabled={status === 'online'}
        onClick={isHolderOut ? ticks.retryNow : server.retryNow}
      >
        Retry now
      </button>
    </div>
  )
}
