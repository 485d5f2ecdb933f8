import { lazy, type ReactNode, Suspense } from 'react'
import { FaultPanel } from '../faults/fault-panel'
import { KennelPage } from '../kennel/kennel-page'
import { OutboxStatus } from '../kennel/outbox/outbox-status'
import { Portrait } from '../kennel/portrait'
import { links } from '../route'
import { useApp } from '../store'
import { Inspector } from './inspector'
import { useFocusAfterRoute } from './use-focus-after-route'
import './shell.css'

function PageNotLoaded(): ReactNode {
  return <p className="empty">This page could not be loaded. Reload to try again.</p>
}

// The clock's code, fields and store all wait until its page is first opened.
const ClockPage = lazy(() =>
  import('../clock/clock-page').then(
    (module) => ({ default: module.ClockPage }),
    () => ({ default: PageNotLoaded }),
  ),
)

export function App(): ReactNode {
  const isClockPage = useApp((state) => state.page === 'clock')
  const main = useFocusAfterRoute()

  return (
    <div className="app">
      <header className="masthead">
        <Portrait dog={{ look: 1, breed: 'Beagle', treats: 1 }} />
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
      <main ref={main} tabIndex={-1}>
        <Suspense fallback={<p className="empty">Winding the clock…</p>}>
          {isClockPage ? <ClockPage /> : <KennelPage />}
        </Suspense>
      </main>
      <Inspector />
    </div>
  )
}
