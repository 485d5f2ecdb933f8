import type { Slot } from '../query/slot.js'
import { Lease } from './lease.js'

/** Becomes the reader of a query for a suspended component, until the lease ends. */
export function hold(slot: Slot): Lease {
  const { _cleanups } = slot._node._world
  const observer = (): void => (slot._entry._hasValue() || !slot._run ? lease._endLater() : lease._renew())
  const lease = new Lease(() => {
    slot._hold = undefined
    slot._observers.delete(observer)
    _cleanups.delete(lease._end)
    slot._release()
  })
  slot._retain()
  slot._refresh()
  slot._observers.add(observer)
  _cleanups.add(lease._end)
  return lease
}
