import type { ReactNode } from 'react'
import { api, useApp } from '../../store'
import { Countdown } from '../../ui/countdown'

export function OfflineBanner(): ReactNode {
  const { isOnline, nextRetryAt, retryNow } = useApp(api)

  return (
    <div role="alert" aria-label="Connection">
      {!isOnline && (
        <div className="banner">
          <p>
            <strong>Offline.</strong> Any dogs here are as last seen, and your edits will wait.{' '}
            <span aria-hidden="true">
              Next heartbeat <Countdown to={nextRetryAt} />.
            </span>
          </p>
          <button type="button" onClick={retryNow}>
            Check now
          </button>
        </div>
      )}
    </div>
  )
}
