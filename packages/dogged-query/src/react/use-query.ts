import { useSyncExternalStore } from 'react'
import { BOOLEAN, checkOptions, FUNCTION, NUMBER } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredError } from '../platform/register.js'
import type { AnyQuery } from '../query/query.js'
import type { NodeOrField } from '../store/field-selector.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { pickOne } from './pick.js'
import { useViewSource } from './use-views.js'
import type { ReaderOptions } from './view.js'

/** A selector that gives this reads nothing. */
export type Nothing = undefined | false

export type ValueOf<Picked> = Picked extends { trigger(): Promise<infer Value> } ? Value : never

/** The fields and methods that are the same in every status. */
export type Common<Picked> = Omit<Picked, 'status' | 'value' | 'error' | 'toJSON'> & {
  /** A stand-in is showing in place of a value. */
  readonly isPlaceholder: boolean
  /** There is no value, or it has been marked stale, or it is older than this reader's `staleTime`. */
  readonly isStale: boolean
}

/** A query's fields and methods, as a union on `status`. */
export type QueryResult<Picked, Value = ValueOf<Picked>> = Common<Picked> &
  (
    | { readonly status: 'success'; readonly value: Value; readonly error: undefined }
    | { readonly status: 'error'; readonly value: Value | undefined; readonly error: RegisteredError }
    | {
        readonly status: 'idle' | 'loading' | 'retrying' | 'paused'
        readonly value: Value | undefined
        readonly error: undefined
      }
  )

const READER_OPTION_TYPES = {
  select: FUNCTION,
  combine: FUNCTION,
  keepPrevious: BOOLEAN,
  staleTime: NUMBER,
  refetchInterval: 'number or false or function',
}

export function checkReaderOptions(options: object | undefined): ReaderOptions<unknown> | undefined {
  if (!options) return
  const checked: ReaderOptions<unknown> = checkOptions(options, READER_OPTION_TYPES)
  if ([undefined, true, false, 'always'].includes(checked.refetchOnMount)) return checked
  throw misuse(`refetchOnMount must be true, false or 'always', not ${String(checked.refetchOnMount)}`)
}

/**
 * Reads one query, and keeps it loaded while the component is mounted. The component renders again only when a
 * field that it has read changes. A selector that gives `undefined` or `false` reads nothing.
 */
export function useQuery<State, Picked extends AnyQuery, Selected = ValueOf<Picked>>(
  store: Store<State>,
  selector: (state: State) => NodeOrField<Picked> | Nothing,
  options?: ReaderOptions<ValueOf<Picked>, Selected>,
): QueryResult<Picked, Selected> {
  const source = useViewSource(runtimeOf(store), pickOne, selector, checkReaderOptions(options))
  return useSyncExternalStore(...source)[0]?._result as never
}
