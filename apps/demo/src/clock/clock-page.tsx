import type { ReactNode } from 'react'
import { useInspect } from '../shell/inspected'
import { useClock } from './clock-store'
import { HandlerLog } from './handler-log'
import { LiveClock } from './live-clock'
import { ScheduleForm } from './schedule-form'
import { THIS_TAB } from './this-tab'
import './clock.css'

export function ClockPage(): ReactNode {
  useInspect(useClock((state) => state.clock))

  return (
    <div className="clock">
      <title>{`Tab ${THIS_TAB} · The Dogged Kennel`}</title>
      <LiveClock />
      <ScheduleForm />
      <HandlerLog />
    </div>
  )
}
