import type { Call } from './effect/call.js'
import { checkValue, FUNCTION } from './platform/check-options.js'
import type { Run } from './query/run.js'
import type { Job } from './retry/job.js'
import { type Follower, type Store, worldOf } from './store/world.js'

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

export function eventOf(job: Job, type: QueryEvent['type'], error?: Error): QueryEvent {
  const { _slot: slot, _eventKey } = job as Run
  return {
    type,
    kind: slot ? 'query' : 'effect',
    name: (slot ?? (job as Call))._node._name,
    key: slot ? _eventKey : (job as Call)._input,
    attempt: job._attempt,
    error,
    hasValue: slot ? slot._entry._hasValue() : type === 'success',
  }
}

/** Reports each start, retry, success, error and drop of the store's queries and effects. Returns the function that stops it. */
export function onQueryEvent<State>(store: Store<State>, listener: (event: QueryEvent) => void): () => void {
  checkValue('listener', listener, FUNCTION)
  const world = worldOf(store)
  const follower: Follower = (job, type, error) => {
    const event = type && eventOf(job, type, error)
    if (event) world._defer(() => world._followers.has(follower) && listener(event))
  }
  world._followers.add(follower)
  return () => void world._followers.delete(follower)
}
