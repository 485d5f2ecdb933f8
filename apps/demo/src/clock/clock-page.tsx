import type { ReactNode } from 'react'
import { HandlerLog } from './handler-log'
import { LiveClock } from './live-clock'
import { ScheduleForm } from './schedule-form'
import { THIS_TAB } from './this-tab'
import './clock.css'

export function ClockPage(): ReactNode {
  return (
    <main className="clock">
      <title>{`Tab ${THIS_TAB} · The Dogged Kennel`}</title>
      <LiveClock />
      <ScheduleForm />
      <HandlerLog />
    </main>
  )
}
