import { sameItems } from '../../platform/compare.js'
import type { QueryHandle } from '../../query/handle.js'
import type { Observable } from '../../store/observable.js'
import type { Runtime } from '../../store/runtime.js'
import type { Job } from '../../store/scheduler.js'
import { observe } from '../track.js'
import { attemptsOf } from './attempts.js'
import { Lease } from './lease.js'
import { Wait } from './wait.js'

/** What a suspense hook's selector gave, and what it read on the way. */
export interface Selection {
  readonly _handles: QueryHandle[]
  readonly _reads: Observable[]
}

export const isEmpty = (handle: QueryHandle): boolean => !handle._entry._hasValue()

const hasFailed = (handle: QueryHandle): boolean => isEmpty(handle) && handle._error !== undefined

/** Wakes React when the selector gives other queries. */
function watchSelection(runtime: Runtime, first: Selection, select: () => Selection, wake: Job): Job {
  const follow = ({ _handles: handles, _reads: reads }: Selection): Job => {
    const own = new Set<Observable>(handles)
    const others = reads.filter((read) => !own.has(read))
    return observe(runtime, others, review)
  }
  const review = (): void => {
    if (!stop) return
    try {
      const next = select()
      if (!sameItems(next._handles, first._handles)) wake()
      else {
        stop()
        stop = follow(next)
      }
    } catch {
      // The next render throws this where a boundary can catch it.
      wake()
    }
  }
  let stop: Job | undefined = follow(first)
  return () => {
    stop = void stop?.()
  }
}

/**
 * Starts what a render lacks, and gives what it is to wait for. Throws the error of a query that has given up.
 * `mounted` stands for the component, if it has mounted.
 */
export function suspend(runtime: Runtime, select: () => Selection, mounted: object | undefined): Wait {
  const selection = select()
  const { _handles: handles } = selection
  const throwError = (failed: QueryHandle): never => {
    for (const handle of handles) Lease._on(handle)?._noteRender()
    Lease._take(failed)._noteThrow(mounted)
    throw failed._error
  }
  const known = handles.find((handle) => hasFailed(handle) && Lease._on(handle)?._owesError(mounted))
  if (known) throwError(known)

  const wait = Wait._for(runtime, handles, isEmpty, selection._reads, (made) =>
    made._atEnd(watchSelection(runtime, selection, select, made._wake)),
  )
  for (const handle of handles) if (isEmpty(handle)) handle._review('prompt')
  // One that may not load keeps its error.
  const failed = handles.find(hasFailed)
  if (failed) {
    wait._wake()
    throwError(failed)
  }
  if (mounted) wait._noteSubscribed()
  attemptsOf(runtime)._noteSuspending()
  return wait
}
