import { onFreezeAndThaw } from '../platform/page.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'

function follow({ _events: events }: Runtime): { _isFrozen: boolean } {
  const page = { _isFrozen: false }
  const becomes = (isFrozen: boolean) => (): void => {
    page._isFrozen = isFrozen
  }
  events._on(DISPOSE, onFreezeAndThaw(becomes(true), becomes(false)))
  return page
}

/** A page still runs what its `freeze` event has started, and a lock that it took then would be held until it thaws. */
export const isFrozen = (runtime: Runtime): boolean => runtime._feature('frozen', follow)._isFrozen
