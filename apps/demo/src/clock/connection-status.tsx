import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { Countdown } from '../ui/countdown'
import { useClockControls } from './controls-store'

const WORDING = {
  online: { state: 'Online', next: undefined },
  retrying: { state: 'Retrying', next: 'Next try' },
  offline: { state: 'Offline', next: 'Next heartbeat' },
  stopped: { state: 'Stopped', next: undefined },
}

export function ConnectionStatus(): ReactNode {
  const clock = useClockControls((state) => state.clock)
  const { status, nextRetryAt, retryNow } = useStore(clock, (state) => state.server)
  const { state, next } = WORDING[status]

  return (
    <div className="run-status" data-status={status}>
      <p role="status" aria-label="Connection">
        <strong>{state}</strong>
        {status === 'stopped' && <span className="cause"> maxRetries was reached</span>}
        {next && (
          <span className="cause" aria-hidden="true">
            {` ${next} `}
            <Countdown to={nextRetryAt} />
          </span>
        )}
      </p>
      <button type="button" aria-disabled={status === 'online'} onClick={retryNow}>
        Retry now
      </button>
    </div>
  )
}
