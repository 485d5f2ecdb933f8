import type { QueryHandle } from './handle.js'

/**
 * Why a query is looked at. After a `change` of its entry it loads only what has newly come to be owed. A `prompt`,
 * such as focus, loads it if it is due for any reason, and `outdated` does so in place of the present run. A `demand`
 * loads it however fresh it is.
 */
export type Cause = 'change' | 'prompt' | 'outdated' | 'demand'

function isCalledFor(handle: QueryHandle, cause: Cause): boolean {
  if (cause === 'demand') return true
  if (cause === 'change' && handle._entry._owedSince() <= handle._excusedUpTo) return false
  return handle._isDue()
}

/** The one place where a run starts by itself. */
export function review(handle: QueryHandle, cause: Cause, delay?: number): void {
  const { _run: run } = handle
  if (run && cause !== 'outdated') return
  if (!run && handle._loader._wantsMore?.()) handle._start('user', 0, true)
  else if (handle._mayLoad() && isCalledFor(handle, cause)) handle._start('auto', delay)
  else if (cause === 'outdated') handle._end(!!run && handle._isFresh())
}
