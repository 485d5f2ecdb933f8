import { useEffect, useSyncExternalStore } from 'react'
import { misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { AnyQuery, Status } from '../query/query.js'
import type { NodeOrField } from '../store/field-selector.js'
import type { Observable } from '../store/observable.js'
import type { RegisteredError } from '../store/register.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { isEmpty, releaseSuspensions, suspend, wasAwaited } from './suspension.js'
import type { Selector } from './track.js'
import { type Listed, type ListOptions, NOT_READY, useList } from './use-list.js'
import { type Common, checkReaderOptions, type ValueOf } from './use-query.js'
import { pick, type Source, useViewSource } from './use-views.js'
import type { ReaderOptions, View } from './view.js'

/** A query's fields and methods. There is always a value; `error` is that of a failed refresh. */
export type SuspenseResult<Picked, Value = ValueOf<Picked>> = Common<Picked> & {
  readonly status: Exclude<Status, 'idle'>
  readonly value: Value
  readonly error: RegisteredError | undefined
}

type SuspenseResults<List> = { -readonly [Index in keyof List]: SuspenseResult<Listed<List[Index]>> }

const isReady = (view: View | undefined): boolean => !!view?._shown

/** Called after the subscription, whose effect makes the component a reader in place of its suspensions. */
function useRelease([, read]: Source<View[]>): void {
  useEffect(() => {
    try {
      for (const { _handle: handle } of read()) if (handle && !isEmpty(handle)) releaseSuspensions(handle)
    } catch {
      // The next render throws this where a boundary can catch it.
    }
  })
}

/** What to throw while a query has no value. */
function waitFor(runtime: Runtime, selector: Selector): unknown {
  const reads: Observable[] = []
  const handles = pick(runtime, selector, reads) as QueryHandle[]
  if (!handles.every(Boolean)) {
    return misuse('the selector of a suspense hook must give a query. To read nothing, use useQuery.')
  }
  return suspend(handles, reads, () => pick(runtime, selector, []))
}

/** As `useQuery`, but it suspends while there is no value, and throws the error if the query gives up without one. */
export function useSuspenseQuery<State, Picked extends AnyQuery, Selected = ValueOf<Picked>>(
  store: Store<State>,
  selector: (state: State) => NodeOrField<Picked>,
  options?: Omit<ReaderOptions<ValueOf<Picked>, Selected>, 'placeholder'>,
): SuspenseResult<Picked, Selected> {
  const runtime = runtimeOf(store)
  const listOne = (state: never): unknown[] => [selector(state)]
  const source = useViewSource(runtime, listOne, checkReaderOptions(options), wasAwaited)
  const [view] = useSyncExternalStore(...source)
  useRelease(source)
  if (!isReady(view)) throw waitFor(runtime, listOne)
  return view?._result as never
}

/** As `useQueries`, but it starts them all together and suspends until each has a value. */
export function useSuspenseQueries<
  State,
  List extends readonly NodeOrField<AnyQuery>[] | [],
  Combined = SuspenseResults<List>,
>(
  store: Store<State>,
  selector: (state: State) => List,
  options?: ListOptions<SuspenseResults<List>, Combined>,
): Combined {
  const runtime = runtimeOf(store)
  const source = useViewSource(runtime, selector, checkReaderOptions(options), wasAwaited)
  const output = useList(source, options?.combine, isReady)
  useRelease(source)
  if (output === NOT_READY) throw waitFor(runtime, selector)
  return output as never
}
