import { BOOLEAN, checkOptions, FUNCTION } from '../platform/check-options.js'
import type { AnyQuery } from '../query/query.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { useViews } from './use-views.js'
import type { ReaderOptions } from './view.js'

/** A selector that gives this reads nothing. */
export type Nothing = undefined | false

export type ValueOf<Picked> = Picked extends { trigger(): Promise<infer Value> } ? Value : never

/** The fields and methods that are the same in every status. */
export type Common<Picked> = Omit<Picked, 'status' | 'value' | 'error' | 'toJSON'> & {
  /** A stand-in is showing in place of a value. */
  readonly isPlaceholder: boolean
}

/** A query's fields and methods, as a union on `status`. */
export type QueryResult<Picked, Value = ValueOf<Picked>> = Common<Picked> &
  (
    | { readonly status: 'success'; readonly value: Value; readonly error: undefined }
    | { readonly status: 'error'; readonly value: Value | undefined; readonly error: Error }
    | {
        readonly status: 'idle' | 'loading' | 'retrying' | 'paused'
        readonly value: Value | undefined
        readonly error: undefined
      }
  )

export const checkReaderOptions = (options: object | undefined): ReaderOptions<unknown> | undefined =>
  options && checkOptions(options, { select: FUNCTION, keepPrevious: BOOLEAN })

/**
 * Reads one query, and keeps it loaded while the component is mounted. The component renders again only when a
 * field that it has read changes. A selector that gives `undefined` or `false` reads nothing.
 */
export function useQuery<State, Picked extends AnyQuery, Selected = ValueOf<Picked>>(
  store: Store<State>,
  selector: (state: State) => Picked | Nothing,
  options?: ReaderOptions<ValueOf<Picked>, Selected>,
): QueryResult<Picked, Selected> {
  return useViews(runtimeOf(store), (state) => [selector(state)], checkReaderOptions(options))[0]
    ?._result as never
}
