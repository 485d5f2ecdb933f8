import type { Task } from '../retry/task.js'
import type { Topic } from './emitter.js'
import type { AnyState, StoreNode } from './node.js'
import type { Source } from './saved-form.js'

/** A task that belongs to a field. */
export interface NodeTask extends Task {
  readonly _node: StoreNode
  readonly _kind: 'query' | 'effect'
  /** Whether it has got past waiting for its turn, and so is news. */
  readonly _hasStarted: boolean
  /** Its failure is only that of a task that it waited for. */
  readonly _isFailureInherited?: boolean
  /** What tells it from the field's other tasks, as the app knows it. */
  _publicKey(): unknown
  /** Whether a request of its own, or one made for it, is in flight. */
  _isSending(): boolean
  /** Whether there is a value to show. */
  _hasValue(): boolean
}

/** `create` comes before `start`, and `progress` is each attempt and each wait that is not a `retry`. */
export type Milestone = 'create' | 'start' | 'progress' | 'retry' | 'success' | 'error' | 'drop'

/** A node has been made for a field. */
export const BIND: Topic<(node: StoreNode) => void> = 'bind'

/** The store's subscribers have heard of an update. `written` is what the app set; the nodes' own have none. */
export const UPDATE: Topic<(written: AnyState | undefined, source: Source) => void> = 'update'

export const TASK: Topic<(task: NodeTask, milestone: Milestone, error?: Error) => void> = 'task'

/** Every node has just been emptied, by a logout or for another `owner`. The store has yet to show it. */
export const RESET: Topic<(cause: Source) => void> = 'reset'

/** A logout has begun a new session, and the nodes are empty. `isOwn` if it was made in this store. */
export const LOGOUT: Topic<(isOwn: boolean) => void> = 'logout'

/** The owner is about to change, in the middle of an update. The session and the nodes are still the last owner's. */
export const LEAVE: Topic<() => void> = 'leave'

/** The store shows that it has another owner, or its first. */
export const OWNER: Topic<() => void> = 'owner'

/** Every node has just been halted, for good. */
export const DISPOSE: Topic<() => void> = 'dispose'
