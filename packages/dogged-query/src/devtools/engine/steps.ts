// With inventory.ts, all that the devtools know of the engine's insides.
import { unfinishedTasks } from '../../events/unfinished-tasks.js'
import { runtimeOf, type Store } from '../../store/runtime.js'
import { type Milestone, type NodeTask, TASK } from '../../store/topics.js'

/** Something that has just happened to a query's run or an effect's call. */
export interface Step {
  /** The same object for every step of one run or call. */
  task: object
  name: string
  key: unknown
  type: 'start' | 'attempt' | 'wait' | 'pause' | 'success' | 'error' | 'drop'
  /** When a `wait` is to end, in epoch ms. */
  until?: number
  failure?: unknown
}

function stepOf(task: NodeTask, milestone: Milestone, error?: Error): Step {
  const subject = { task, name: task._node._name, key: task._publicKey() }
  if (milestone !== 'retry' && milestone !== 'progress' && milestone !== 'create') {
    return { ...subject, type: milestone, failure: error }
  }
  const { _retryAt: until, _phase: phase, _failure: failure } = task._progress
  const type = task._isSending() ? 'attempt' : phase === 'paused' ? 'pause' : until ? 'wait' : 'start'
  return { ...subject, type, until, failure }
}

/** Reports where the work under way stands, and then each step. Returns the function that stops it. */
export function followSteps(store: Store<unknown>, onStep: (step: Step) => void): () => void {
  const runtime = runtimeOf(store)
  const follow = (task: NodeTask, milestone: Milestone, error?: Error): void => {
    if (task._hasStarted) onStep(stepOf(task, milestone, error))
  }
  for (const task of unfinishedTasks(runtime)) follow(task, 'progress')
  return runtime._events._on(TASK, follow)
}
