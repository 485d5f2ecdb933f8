import { BOOLEAN, FUNCTION, NUMBER, type OptionTypes } from '../platform/check-options.js'
import { RETRY_OPTION_TYPES, type RetryOptions } from '../retry/policy.js'
import type { Connection } from '../store/gate.js'
import type { Holds } from './holds.js'

/** The query options that make sense for a whole store. */
export interface QueryDefaults<State> extends RetryOptions {
  /** `false` keeps the query loaded with no reader. Default `true`. */
  lazy?: boolean
  /** While this is false, nothing starts by itself. */
  enabled?: (state: State) => boolean
  /** A value is stale after this many ms. Going stale starts nothing by itself. Default 30,000. */
  staleTime?: number
  /** Entries that nobody needs are dropped after this many ms. Default 300,000. */
  gcTime?: number
  /** Reloads a needed query that is stale or failed when the tab becomes visible. Default `true`. */
  refetchOnFocus?: boolean
  /** The same when the browser reports `online` or the connection comes back. Default `true`. */
  refetchOnReconnect?: boolean
  /** Refetches this many ms after each run ends, while needed and visible. */
  refetchInterval?: number | false
  /** Waits until the dependencies have not changed for this many ms. Default 0. */
  debounce?: number
  /** `false` keeps each new value whole, and a function decides what of the last one to reuse. By default, equal parts. */
  // biome-ignore lint/suspicious/noExplicitAny: as a store's default, it serves queries of every value
  structuralSharing?: false | ((previous: any, next: any) => unknown)
  /** The connection that sits out outages for this node. It may belong to another store. */
  connection?: (state: State) => Connection
}

export interface QueryOptions<State, Value> extends Omit<QueryDefaults<State>, 'refetchInterval'> {
  /** Refetches this many ms after each run ends, while needed and visible. A function may give `false` to stop. */
  refetchInterval?: number | false | ((value: Value | undefined) => number | false)
  /** A fresh value for the first key. */
  initialValue?: Value
  /** Names the records in a value, so that a change to one reaches every copy. */
  holds?: Holds<State, Value>
}

export const QUERY_OPTION_TYPES: OptionTypes = {
  ...RETRY_OPTION_TYPES,
  lazy: BOOLEAN,
  enabled: FUNCTION,
  staleTime: NUMBER,
  gcTime: NUMBER,
  refetchOnFocus: BOOLEAN,
  refetchOnReconnect: BOOLEAN,
  refetchInterval: 'number or false or function',
  debounce: NUMBER,
  structuralSharing: 'false or function',
  connection: FUNCTION,
  holds: FUNCTION,
}
