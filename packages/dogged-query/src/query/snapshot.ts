import { Snapshot } from '../store/node.js'
import type { ShownEntry } from './loader.js'
import type { QueryState, Status } from './query.js'
import type { Run } from './run.js'

/** A query at one moment, less its methods. The fields are set one by one, which keeps it small and quick to make. */
export class QuerySnapshot extends Snapshot implements QueryState<unknown> {
  readonly value: unknown
  readonly status: Status
  readonly isFetching: boolean
  readonly isLoading: boolean
  readonly error: Error | undefined
  readonly lastFailure: Error | undefined
  readonly attempt: number
  readonly nextRetryAt: number | undefined
  readonly updatedAt: number | undefined
  readonly __trigger: Promise<unknown> | undefined

  constructor(
    toJSON: Snapshot['toJSON'] | undefined,
    entry: ShownEntry,
    run?: Run,
    error?: Error,
    isQuiet?: boolean,
  ) {
    super()
    const { _shown: value, _updatedAt: updatedAt } = entry
    const hasValue = updatedAt !== undefined
    const progress = run?._progress
    const isFetching = !!progress && !(isQuiet && progress._phase === 'loading')
    this.value = value
    this.status = isFetching ? progress._phase : error !== undefined ? 'error' : hasValue ? 'success' : 'idle'
    this.isFetching = isFetching
    this.isLoading = isFetching && !hasValue && value === undefined
    this.error = error
    this.lastFailure = progress?._failure
    this.attempt = progress?._attempt ?? 0
    this.nextRetryAt = progress?._retryAt
    this.updatedAt = updatedAt
    this.__trigger = run?._promise
    if (toJSON) this.toJSON = toJSON
  }
}
