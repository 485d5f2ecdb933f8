import type { Link } from './field.js'
import { startTimer } from './internals.js'

// A component that suspends before it has mounted has no effects, so a hold reads its query for it. It lasts
// until the component commits or throws: without one, a stale or failed query would load again at each render.

/** How long a hold outlasts the wait, in ms, for a component that React may have given up on. */
const COMMIT_GRACE = 5000
const RETHROW_GRACE = 1000

interface Hold {
  _stopWatching(): void
  _cancelTimer?: () => void
  _throws: number
}

const holds = /* @__PURE__ */ new WeakMap<Link, Hold>()

/** Whether a suspended component is reading this field. */
export const isHeld = (link: Link): boolean => holds.has(link)

/** Becomes the query's reader, or goes on being it. Not for use during render. */
export function hold(link: Link): void {
  if (link._kind !== 'query') return
  holds.get(link)?._cancelTimer?.()
  if (!holds.has(link)) holds.set(link, { _stopWatching: link._node().watch(), _throws: 0 })
}

/** Ends the hold, if there is one. */
export function release(link: Link): void {
  const held = holds.get(link)
  holds.delete(link)
  held?._cancelTimer?.()
  held?._stopWatching()
}

/** Ends the hold after `delay` ms, unless it is renewed. */
export function releaseLater(link: Link, delay: number = COMMIT_GRACE): void {
  const held = holds.get(link)
  if (!held) return
  held._cancelTimer?.()
  held._cancelTimer = startTimer(() => release(link), delay, true)
}

/** React renders a component that throws twice in one task, so a later render is a reset boundary and loads again. */
export function releaseAfterThrow(link: Link): void {
  const held = holds.get(link)
  if (held && ++held._throws > 1) Promise.resolve().then(() => release(link))
  else releaseLater(link, RETHROW_GRACE)
}
