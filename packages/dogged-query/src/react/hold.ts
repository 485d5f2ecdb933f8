import type { QueryHandle, Reader } from '../query/handle.js'
import { DISPOSE } from '../store/topics.js'
import { SuspenseHold } from './suspense-hold.js'

const holdsOf = ({ _node: node }: QueryHandle): Map<QueryHandle, SuspenseHold> =>
  node._runtime._feature('suspense', () => new Map())

export const holdOn = (handle: QueryHandle): SuspenseHold | undefined => holdsOf(handle).get(handle)

/** Becomes the reader of a query for a suspended component, until the hold ends. */
export function hold(handle: QueryHandle): void {
  const holds = holdsOf(handle)
  if (holds.has(handle)) return
  const { _events: events, _scheduler: scheduler } = handle._node._runtime
  const review = (): void => {
    if (holds.get(handle) !== held) return
    if (handle._entry._hasValue() || !handle._run) held._endLater()
    else held._renew()
  }
  const reader: Reader = { _onChange: () => holds.has(handle) && scheduler._defer(review) }
  const held = new SuspenseHold(() => {
    holds.delete(handle)
    stopListening()
    handle._removeReader(reader)
  })
  const stopListening = events._on(DISPOSE, held._end)
  handle._addReader(reader)
  handle._refresh()
  holds.set(handle, held)
}
