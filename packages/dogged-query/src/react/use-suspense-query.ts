import { useEffect, useMemo } from 'react'
import { misuse } from '../platform/errors.js'
import type { AnyQuery, Status } from '../query/query.js'
import type { Observable } from '../store/observable.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { hold, holdOn } from './hold.js'
import { observe, type Selector } from './track.js'
import { type Common, checkReaderOptions, type ValueOf } from './use-query.js'
import { pick, useViews } from './use-views.js'
import type { ReaderOptions, View } from './view.js'

/** A query's fields and methods. There is always a value; `error` is that of a failed refresh. */
export type SuspenseResult<Picked, Value = ValueOf<Picked>> = Common<Picked> & {
  readonly status: Exclude<Status, 'idle'>
  readonly value: Value
  readonly error: Error | undefined
}

function useLoadedViews(runtime: Runtime, selector: Selector, options?: ReaderOptions<unknown>): View[] {
  const views = useViews(runtime, selector, options, true)
  // After the subscription above has made the component a reader.
  useEffect(() => {
    for (const view of views) if (view._handle) holdOn(view._handle)?._end()
  })
  if (views.every((view) => view._isShowing)) return views

  const reads: Observable[] = []
  const handles = pick(runtime, selector, reads).map((handle) => {
    if (!handle)
      throw misuse('the selector of a suspense hook must give a query. To read nothing, use useQuery.')
    return handle
  })
  const empty = handles.filter((handle) => !handle._entry._hasValue())
  for (const handle of empty) hold(handle)
  const failed = empty.filter((handle) => handle._error !== undefined)
  for (const handle of failed) holdOn(handle)?._noteThrow()
  throw failed[0]
    ? failed[0]._error
    : new Promise<void>((wake) => {
        const stop = observe(runtime, [...reads, ...handles], () => {
          stop()
          wake()
        })
      })
}

/** As `useQuery`, but it suspends while there is no value, and throws the error if the query gives up without one. */
export function useSuspenseQuery<State, Picked extends AnyQuery, Selected = ValueOf<Picked>>(
  store: Store<State>,
  selector: (state: State) => Picked,
  options?: Omit<ReaderOptions<ValueOf<Picked>, Selected>, 'placeholder'>,
): SuspenseResult<Picked, Selected> {
  return useLoadedViews(runtimeOf(store), (state) => [selector(state)], checkReaderOptions(options))[0]
    ?._result as never
}

/** As `useQueries`, but it starts them all together and suspends until each has a value. */
export function useSuspenseQueries<State, List extends readonly AnyQuery[] | []>(
  store: Store<State>,
  selector: (state: State) => List,
): { -readonly [Index in keyof List]: SuspenseResult<List[Index]> } {
  const views = useLoadedViews(runtimeOf(store), selector)
  return useMemo(() => views.map((view) => view._result), [views]) as never
}
