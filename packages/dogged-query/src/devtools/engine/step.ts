import type { Call } from '../../effect/call.js'
import type { Run } from '../../query/run.js'
import type { Task } from '../../retry/task.js'
import type { Milestone, NodeTask } from '../../store/topics.js'
import { failureOf } from './progress.js'
import { isParked } from './writes.js'

/** How a piece of work ends. A `withdrawn` call stays in its outbox until its owner is back. */
export type Ending = 'success' | 'error' | 'parked' | 'drop' | 'withdrawn'

/** Something that has just happened to a piece of work: a query's run, an effect's call, a batch or a stream. */
export interface Step {
  /** The same object for every step of one piece of work. */
  work: object
  name: string
  key: unknown
  /** With `hold` nothing is in flight. `resume` ends a wait or a pause, and says nothing of a request that is open. */
  type: 'start' | 'attempt' | 'item' | 'hold' | 'resume' | 'wait' | 'pause' | Ending
  /** When a `wait` is to end, in epoch ms. */
  until?: number
  failure?: unknown
  batch?: BatchKeys
}

/** The keys of one batch. */
export interface BatchKeys {
  asked: unknown[]
  /** Those that failed, such as for being missing from the reply. */
  failed: unknown[]
}

/** Whether the milestone is a task's last. */
export const isEnd = (milestone: Milestone): milestone is 'success' | 'error' | 'drop' =>
  milestone === 'success' || milestone === 'error' || milestone === 'drop'

/** The engine drops a run that has waited for another tab's value and got it, though nothing was lost. */
const isAnsweredByTab = ({ _handle: handle, _sentAt: sentAt }: Run): boolean =>
  sentAt === undefined && !handle._run && handle._entry._base?._source === 'tab' && handle._isFresh()

function endingOf(task: NodeTask, milestone: 'success' | 'error' | 'drop'): Ending {
  if (task._kind === 'query')
    return milestone === 'drop' && isAnsweredByTab(task as Run) ? 'success' : milestone
  if (milestone === 'drop' && task._isCurrent()) return 'withdrawn'
  return milestone === 'error' && isParked(task as Call) ? 'parked' : milestone
}

function standingOf(task: NodeTask, sender: Task | undefined): Step['type'] {
  if (sender?._isInFlight ?? task._isSending()) return 'attempt'
  if (task._progress._phase === 'paused') return 'pause'
  if (task._progress._retryAt) return 'wait'
  // A stream also reports between two signs of life.
  return task._policy._staysOpen && !task._isWaiting() ? 'resume' : 'hold'
}

/** What a task's milestone means. `sender` is the task that makes its requests, if that is another. */
export function stepOf(task: NodeTask, milestone: Milestone, error?: Error, sender?: Task): Step {
  const subject = { work: task, name: task._node._name, key: task._publicKey() }
  if (milestone === 'start') return { ...subject, type: milestone }
  if (isEnd(milestone)) return { ...subject, type: endingOf(task, milestone), failure: error }
  return {
    ...subject,
    type: standingOf(task, sender),
    until: task._progress._retryAt,
    failure: failureOf(task),
  }
}
