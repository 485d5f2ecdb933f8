import type { Untyped } from './field.js'
import { checkQueryOptions } from './internals.js'

/** The options that `configure` and `query` share. */
export interface GlobalQueryOptions {
  /** `false` refetches when a dependency changes even with no reader. Default `true`. */
  readonly lazy?: boolean
  /** An unfinished request is not followed by another until it is this many ms old. Default 300. */
  readonly debounce?: number
  /** How many retries follow a failure, or a function of the retries made so far. Default 5. */
  readonly retry?: number | ((attempt: number, error: Untyped) => boolean)
  /** The wait in ms before each retry. Default 0, then 1, 2, 4, 8 and 16 s, then 30 s. */
  readonly retryDelay?: (attempt: number) => number
  /** A value this many ms old is refetched: at once if it has a reader, else when it gets one. Default never. */
  readonly staleTime?: number
}

/** What `configure` takes. */
export interface GlobalOptions {
  /** Defaults for each query made from now on. */
  query?: GlobalQueryOptions
  /** Accepted and never called: nothing here needs a UUID. */
  uuidv4?: () => string
}

// Global because Leo Query's is. A query copies it when it is made.
let configured: GlobalQueryOptions = {}

/** Sets the defaults of the queries made after this call, in place of those of any earlier call. */
export function configure(options: GlobalOptions): void {
  configured = checkQueryOptions(options.query)
}

/** A query's own options, over the configured ones. */
export const withDefaults = <Options extends GlobalQueryOptions>(options: Options | undefined): Options => ({
  ...configured,
  ...checkQueryOptions(options),
})
