/** What `onQueryEvent` reports. */
export interface QueryEvent {
  /** `retry` follows each failure that will be tried again; `drop` ends work that was outdated or cancelled. */
  type: 'start' | 'retry' | 'success' | 'error' | 'drop'
  kind: 'query' | 'effect'
  /** The store field. */
  name: string
  /** A family entry's key, another query's plain dependencies, or an effect's input. */
  key: unknown
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  error: Error | undefined
  /** Whether there is a value to show: true for a failed background refresh, false for a failed first load. */
  hasValue: boolean
}
