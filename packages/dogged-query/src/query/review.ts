import { NEVER, rankOf } from '../ledger/reading.js'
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

/** Starts or stops work after a change in whether the query is needed or enabled. */
export function reviewWork(handle: QueryHandle): void {
  const { _run: run } = handle
  const mayFinish = run?._isInFlight && !run._policy._staysOpen
  if (!handle._mayLoad(run) && !mayFinish) handle._end()
  review(handle, 'prompt')
  handle._scheduleRefetch()
}

/** Loads again if the upstream values are not those that the value, or the run, goes with. */
export function reviewInputs(handle: QueryHandle): void {
  const { _entry: entry, _node: node, _run: run } = handle
  entry._review('upstream')
  const isOutdated = run ? run._hasOtherInputs() : !entry._hasValue() || !entry._goesWithUpstream()
  if (!isOutdated) return
  // An upstream query that keeps going stale must not starve this one in its turn.
  const isEndless = node._dependencies._upstream.some((above) => above._run?._isCatchingUp)
  if (isEndless) handle._noteStale(Infinity, node._options.debounce)
  else review(handle, 'outdated', node._options.debounce)
}

/** After a run has succeeded. `isCatchingUp` if the query went stale too often for that run to be outdated. */
export function reviewSuccess(handle: QueryHandle, isCatchingUp: boolean): void {
  const { _entry: entry, _loader: loader } = handle
  const isBehind = isCatchingUp && entry._isStale
  const keepsGoing = isBehind || loader._isDue?.()
  if (!keepsGoing && entry._isStale) handle._excuse(entry._best?._from ?? NEVER)
  review(handle, keepsGoing ? 'prompt' : 'change', loader._gap?.())
  if (isBehind) handle._run?._catchUp()
}

/** Whether the query has a run that can bring nothing newer than what its entry has received. */
export function isNeedless(handle: QueryHandle): boolean {
  const { _run: run, _entry: entry } = handle
  if (!run || !entry._best || run._isPartial || handle._loader._isDue?.() || !handle._isFresh()) return false
  return run._sentAt === undefined ? run._reason === 'auto' : run._sentAt < rankOf(entry._best)
}
