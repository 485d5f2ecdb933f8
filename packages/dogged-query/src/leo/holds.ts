import type { Link } from './field.js'
import { SuspenseHold } from './internals.js'

// A component that suspends before it has mounted has no effects, so a hold reads its query for it. It lasts
// until the component commits or throws: without one, a stale or failed query would load again at each render.

const holds = /* @__PURE__ */ new WeakMap<Link, SuspenseHold>()

const lastHolds = /* @__PURE__ */ new WeakMap<Link, SuspenseHold>()

/** The hold of the suspended component that is reading this field, if there is one. */
export const holdOn = (link: Link): SuspenseHold | undefined => holds.get(link)

/** Becomes the query's reader, or goes on being it. Not for use during render. */
export function hold(link: Link): void {
  if (link._kind !== 'query') return
  holds.get(link)?._renew()
  if (holds.has(link)) return
  const stopWatching = link._node().watch()
  const held = new SuspenseHold(() => {
    holds.delete(link)
    stopWatching()
  }, lastHolds.get(link))
  holds.set(link, held)
  lastHolds.set(link, held)
}
