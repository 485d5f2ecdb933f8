import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { timeOfDay } from '../ui/time-of-day'
import { useSecondsUntil } from '../ui/use-seconds-until'
import { ClockFace } from './clock-face'
import { useClock } from './clock-store'
import { ticksBy } from './data'

/** A tick is due every second. */
const OVERDUE_SECONDS = 2

/** Each transport keeps its last tick, however old. This shows the later of the two, and its age once it is overdue. */
export function ServerTime(): ReactNode {
  const clock = useClock((state) => state.clock)
  const polled = useStore(clock, ticksBy.polled)
  const streamed = useStore(clock, ticksBy.streamed)
  const { value: tick, updatedAt } = (streamed.value?.id ?? 0) > (polled.value?.id ?? 0) ? streamed : polled
  const age = -useSecondsUntil(updatedAt)
  const isOverdue = age >= OVERDUE_SECONDS
  const time = tick && new Date(tick.id * 1000)

  return (
    <div className="server-time" data-ticking={!!tick && !isOverdue}>
      <ClockFace time={time} />
      <time role="timer" dateTime={time?.toISOString()}>
        {time ? timeOfDay(time) : '--:--:--'}
      </time>
      <p className="age">{isOverdue && `Last heard ${age} s ago`}</p>
    </div>
  )
}
