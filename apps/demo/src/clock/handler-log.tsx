import type { ReactNode } from 'react'
import { timeOfDay } from '../ui/time-of-day'
import { useHandlerCalls } from './status-handler'

export function HandlerLog(): ReactNode {
  const calls = useHandlerCalls((state) => state.calls)

  return (
    <section className="panel handler-log" aria-labelledby="log-title">
      <h2 id="log-title">Handler calls</h2>
      <p className="muted">
        <code>onStatus(online, error, maxRetriesReached)</code> hears of an outage, never of a single failure.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div role="log" aria-labelledby="log-title" className="scroller" tabIndex={0}>
        {calls.map(({ id, at, text }) => (
          <p key={id}>
            <span className="muted">{timeOfDay(at)}</span> <code>{text}</code>
          </p>
        ))}
        {calls.length === 0 && (
          <p className="empty">None yet. Take the server down, and look in the tab that holds the request.</p>
        )}
      </div>
    </section>
  )
}
