import { checkValue, NUMBER } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { monotonicNow } from '../platform/monotonic.js'
import { startTimer } from '../platform/timer.js'
import type { QueryHandle, Reader } from './handle.js'

const asksForInterval = (reader: Reader): unknown => reader._demands?.refetchInterval

/** Starts the timer of `refetchInterval`, if one is called for. One that ends in a hidden tab is set again on return. */
export function startRefetchTimer(handle: QueryHandle): (() => void) | undefined {
  const hasInterval = handle._node._options.refetchInterval || handle._readers.some(asksForInterval)
  if (hasInterval && !handle._run && handle._mayLoad()) return startForShortestInterval(handle)
}

function startForShortestInterval(handle: QueryHandle): (() => void) | undefined {
  const { _entry: entry, _node: node } = handle
  return guarded(() => {
    let interval = Infinity
    for (const reader of handle._readers.items()) {
      const option = reader._demands?.refetchInterval ?? node._options.refetchInterval
      const asked = typeof option === 'function' ? option(entry._shown) : (option ?? false)
      if (asked !== false) checkValue(`the refetchInterval of "${node._name}"`, asked, NUMBER)
      interval = Math.min(interval, asked || Infinity)
    }
    if (interval === Infinity) return
    const { _endedAt: endedAt } = handle
    const age = endedAt === undefined ? Date.now() - (entry._updatedAt ?? Infinity) : monotonicNow() - endedAt
    return startTimer(
      () => node._runtime._page._isVisible() && handle._review('demand'),
      interval - Math.max(age, 0),
      true,
    )
  })
}
