import type { ReactNode } from 'react'
import { ClockPage } from '../clock/clock-page'
import { useClockControls } from '../clock/controls-store'
import { FaultPanel } from '../faults/fault-panel'
import { KennelPage } from '../kennel/kennel-page'
import { OutboxStatus } from '../kennel/outbox-status'
import { Portrait } from '../kennel/portrait'
import { useKennel } from '../kennel/store'
import { links } from '../kennel/store/route-slice'
import { Inspector } from './inspector'
import './shell.css'

export function App(): ReactNode {
  const isClockPage = useKennel((state) => state.page === 'clock')
  const clock = useClockControls((state) => state.clock)

  return (
    <div className="app">
      <header className="masthead">
        <Portrait dog={{ id: 1, breed: 'Beagle', treats: 1 }} />
        <h1>The Dogged Kennel</h1>
        <nav aria-label="Pages">
          <a href={links.kennel} aria-current={!isClockPage && 'page'}>
            Dogs
          </a>
          <a href={links.clock} aria-current={isClockPage && 'page'}>
            Clock
          </a>
        </nav>
        <OutboxStatus />
      </header>
      <FaultPanel />
      {isClockPage ? <ClockPage /> : <KennelPage />}
      {isClockPage ? <Inspector store={clock} /> : <Inspector store={useKennel} />}
    </div>
  )
}
