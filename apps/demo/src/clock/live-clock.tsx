import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { Choice } from '../ui/choice'
import { describeError } from '../ui/describe-error'
import { timeOfDay } from '../ui/time-of-day'
import { ClockFace } from './clock-face'
import { ConnectionStatus } from './connection-status'
import { useClockControls } from './controls-store'
import { THIS_TAB } from './this-tab'

function describeHolder(heldBy: string, isTicking: boolean): string {
  const holds = isTicking ? 'holds the request' : 'held the request last'
  return heldBy === THIS_TAB
    ? `This tab (${THIS_TAB}) ${holds}.`
    : `Tab ${heldBy} ${holds}. This is tab ${THIS_TAB}.`
}

export function LiveClock(): ReactNode {
  const clock = useClockControls((state) => state.clock)
  const transport = useClockControls((state) => state.transport)
  const setTransport = useClockControls((state) => state.setTransport)
  const {
    value: tick,
    status,
    error,
    trigger,
  } = useQuery(clock, (state) => state[transport], { keepPrevious: true })
  const time = tick && new Date(tick.id * 1000)
  const isTicking = status === 'success'

  return (
    <section className="panel live-clock" aria-label="Server time" data-ticking={isTicking}>
      <ConnectionStatus />
      <ClockFace time={time} />
      <time role="timer" dateTime={time?.toISOString()}>
        {time ? timeOfDay(time) : '--:--:--'}
      </time>
      <fieldset>
        <legend className="visually-hidden">Transport</legend>
        <Choice group="transport" isChosen={transport === 'polled'} onChoose={() => setTransport('polled')}>
          Long poll
        </Choice>
        <Choice
          group="transport"
          isChosen={transport === 'streamed'}
          onChoose={() => setTransport('streamed')}
        >
          Server-sent events
        </Choice>
      </fieldset>
      <p role="status" aria-label="Holder">
        {tick && describeHolder(tick.heldBy, isTicking)}
      </p>
      {tick?.resumedAfter && <p className="muted">The stream resumed after event {tick.resumedAfter}.</p>}
      {error && (
        <p role="alert" className="problem">
          Gave up: {describeError(error)}{' '}
          <button type="button" onClick={trigger}>
            Try again
          </button>
        </p>
      )}
      <a href={location.href} target="_blank" rel="noreferrer">
        Open another tab to share the request
      </a>
    </section>
  )
}
