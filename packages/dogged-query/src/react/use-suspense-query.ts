import { useSyncExternalStore } from 'react'
import type { RegisteredError } from '../platform/register.js'
import type { AnyQuery, Status } from '../query/query.js'
import type { NodeOrField } from '../store/field-selector.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { pickList, pickOne } from './pick.js'
import { isReady, useLeases, wasAwaited } from './suspense/use-leases.js'
import { type Listed, type ListOptions, useList } from './use-list.js'
import { type Common, checkReaderOptions, type ValueOf } from './use-query.js'
import { useViewSource } from './use-views.js'
import type { ReaderOptions } from './view.js'

/** A query's fields and methods. There is always a value; `error` is that of a failed refresh. */
export type SuspenseResult<Picked, Value = ValueOf<Picked>> = Common<Picked> & {
  readonly status: Exclude<Status, 'idle'>
  readonly value: Value
  readonly error: RegisteredError | undefined
}

type SuspenseResults<List> = { -readonly [Index in keyof List]: SuspenseResult<Listed<List[Index]>> }

/** As `useQuery`, but it suspends while there is no value, and throws the error if the query gives up without one. */
export function useSuspenseQuery<State, Picked extends AnyQuery, Selected = ValueOf<Picked>>(
  store: Store<State>,
  selector: (state: State) => NodeOrField<Picked>,
  options?: Omit<ReaderOptions<ValueOf<Picked>, Selected>, 'placeholder'>,
): SuspenseResult<Picked, Selected> {
  const runtime = runtimeOf(store)
  const source = useViewSource(runtime, pickOne, selector, checkReaderOptions(options), wasAwaited)
  const views = useSyncExternalStore(...source)
  useLeases(runtime, pickOne, selector, views)
  return views[0]?._result as never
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
  const source = useViewSource(runtime, pickList, selector, checkReaderOptions(options), wasAwaited)
  const [output, views] = useList(source, options?.combine, isReady)
  useLeases(runtime, pickList, selector, views)
  return output as never
}
