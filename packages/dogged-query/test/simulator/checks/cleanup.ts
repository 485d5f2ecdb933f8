import { inspect } from 'node:util'
import { isModelError } from '../model/failures.js'
import type { Tab } from '../tab.js'

/** Looks without attaching a handler, which would hide an unhandled rejection. */
const isPending = (promise: Promise<unknown>) => inspect(promise, { depth: 0 }).includes('<pending>')

/** The labels of the tab's promises that have not settled. Those that have are checked, and forgotten. */
export function unsettled(tab: Tab): string[] {
  tab.promises = tab.promises.filter(([label, promise]) => {
    if (isPending(promise)) return true
    promise.catch((error) => {
      // A parked call that is retried fails again if the call that was to create its id is not its owner's.
      if (error?.name === 'AbortError' || isModelError(error) || /needs the id/.test(error?.message)) return
      tab.sim.violate('errors', `the promise of ${label} rejected with ${inspect(error, { depth: 0 })}`)
    })
    return false
  })
  return tab.promises.map(([label]) => label)
}

/** Called once a disposed tab has had its microtasks. */
export function checkDisposed(tab: Tab) {
  const { sim, page } = tab
  const isOwn = (thing: { page?: unknown }) => thing.page === page
  const left = {
    'unsettled promises': unsettled(tab).join(),
    requests: sim.server.inFlight(tab).filter(({ kind }) => kind !== 'authenticate').length,
    timers: sim.clock.timers.filter(isOwn).length,
    listeners: page.document.listeners.length + page.window.listeners.length,
    channels: [...sim.browser.channels].filter(isOwn).length,
    locks: sim.browser.locks.claims.filter(isOwn).length,
  }
  for (const [what, count] of Object.entries(left)) {
    if (count) sim.violate('cleanup', `${what} left after disposeQueries: ${count}`)
  }
}
