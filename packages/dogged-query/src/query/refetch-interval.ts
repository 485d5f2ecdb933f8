import { checkValue, NUMBER } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { isVisible } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { Slot } from './slot.js'

/** Sets or clears the timer of `refetchInterval`. One that ends in a hidden tab is set again on return. */
export function scheduleRefetch(slot: Slot): void {
  const { _entry: entry, _node: node } = slot
  const { refetchInterval } = node._options
  slot._cancelInterval?.()
  if (!refetchInterval || slot._run || !slot._wants()) return
  guarded(() => {
    const interval = typeof refetchInterval === 'function' ? refetchInterval(entry._shown) : refetchInterval
    if (interval !== false) checkValue(`the refetchInterval of "${node._name}"`, interval, NUMBER)
    if (!interval) return
    const elapsed = Math.max(Date.now() - (slot._endedAt ?? entry._updatedAt ?? Infinity), 0)
    slot._cancelInterval = startTimer(() => isVisible() && slot._begin(), interval - elapsed, true)
  })
}
