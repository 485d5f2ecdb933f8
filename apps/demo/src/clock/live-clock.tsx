import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { Choice } from '../ui/choice'
import { useClock } from './clock-store'
import { ConnectionStatus } from './connection-status'
import { type Transport, ticksBy } from './data'
import { ServerTime } from './server-time'
import { THIS_TAB } from './this-tab'

const LABELS: Record<Transport, string> = { polled: 'Long poll', streamed: 'Server-sent events' }

function describeHolder(heldBy: string, isTicking: boolean): string {
  const holds = isTicking ? 'holds the request' : 'held the request last'
  return heldBy === THIS_TAB
    ? `This tab (${THIS_TAB}) ${holds}.`
    : `Tab ${heldBy} ${holds}. This is tab ${THIS_TAB}.`
}

export function LiveClock(): ReactNode {
  const { clock, transport } = useClock()
  const { value: tick, status } = useQuery(clock, ticksBy[transport])

  return (
    <section className="panel live-clock" aria-label="Server time">
      <ConnectionStatus />
      <ServerTime />
      <fieldset>
        <legend className="visually-hidden">Transport</legend>
        {(Object.keys(LABELS) as Transport[]).map((option) => (
          <Choice
            key={option}
            group="transport"
            isChosen={option === transport}
            onChoose={() => useClock.setState({ transport: option })}
          >
            {LABELS[option]}
          </Choice>
        ))}
      </fieldset>
      <p role="status" aria-label="Holder">
        {tick && describeHolder(tick.heldBy, status === 'success')}
      </p>
      {tick?.resumedAfter && <p className="muted">The stream resumed after event {tick.resumedAfter}.</p>}
      <a href={location.href} target="_blank" rel="noreferrer">
        Open another tab to share the request
      </a>
    </section>
  )
}
