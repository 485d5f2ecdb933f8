import { Snapshot } from '../store/node.js'
import type { Entry } from './entry.js'
import type { QueryState, Status } from './query.js'
import type { Run } from './run.js'

/** A query as its users see it at one moment. The fields are set one by one, which keeps it small and quick to make. */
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

  constructor(methods: object, entry: Entry, run?: Run, error?: Error, isQuiet?: boolean) {
    super()
    const hasValue = entry._hasValue()
    const isFetching = !!run && !(isQuiet && run._phase === 'loading')
    this.value = entry._shown
    this.status = isFetching ? run._phase : error !== undefined ? 'error' : hasValue ? 'success' : 'idle'
    this.isFetching = isFetching
    this.isLoading = isFetching && !hasValue
    this.error = error
    this.lastFailure = run?._failure
    this.attempt = run?._attempt ?? 0
    this.nextRetryAt = run?._retryAt
    this.updatedAt = entry._updatedAt
    this.__trigger = run?._promise
    Object.assign(this, methods)
  }
}
