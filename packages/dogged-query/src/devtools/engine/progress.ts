import type { Status } from '../../query/query.js'
import type { Task } from '../../retry/task.js'

/** Where a query's run or an effect's call stands. */
export interface Progress {
  status: Status
  attempt: number
  nextRetryAt: number | undefined
  /** The error, or the latest failure of work that goes on. Work that was paused untried has its connection's. */
  failure: unknown
}

/** Why a task is not getting on, if it is not. */
export const failureOf = (task: Task | undefined): Error | undefined =>
  task?._progress._failure ?? task?._progress._blockedBy
