import { checkValue, FUNCTION } from '../platform/check-options.js'
import type { RegisteredError } from '../platform/register.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { TASK } from '../store/topics.js'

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
  error: RegisteredError | undefined
  /** Whether there is a value to show: true for a failed background refresh, false for a failed first load. */
  hasValue: boolean
  /** The error is that of a query which this one depends on, and has had an event of its own. */
  isInherited: boolean
}

/** Reports each start, retry, success, error and drop of the store's queries and effects. Returns the function that stops it. */
export function onQueryEvent<State>(store: Store<State>, listener: (event: QueryEvent) => void): () => void {
  checkValue('listener', listener, FUNCTION)
  const { _events: events, _scheduler: scheduler } = runtimeOf(store)
  let isListening = true
  const stop = events._on(TASK, (task, type, error) => {
    if (!task._hasStarted || type === 'create' || type === 'progress') return
    const event: QueryEvent = {
      type,
      kind: task._kind,
      name: task._node._name,
      key: task._publicKey(),
      attempt: task._progress._attempt,
      error,
      hasValue: task._hasValue(),
      isInherited: !!task._isFailureInherited,
    }
    scheduler._defer(() => isListening && listener(event))
  })
  return () => {
    isListening = false
    stop()
  }
}
