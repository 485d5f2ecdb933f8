import { unfinishedTasks } from '../../events/unfinished-tasks.js'
import type { QueryHandle } from '../../query/handle.js'
import type { Run } from '../../query/run.js'
import { READING } from '../../query/topics.js'
import { runtimeOf, type Store } from '../../store/runtime.js'
import { type Milestone, type NodeTask, TASK } from '../../store/topics.js'
import { Batches, isBatched } from './batches.js'
import { isEnd, type Step, stepOf } from './step.js'

/** Reports where the work under way stands, and then each step. Returns the function that stops it. */
export function followSteps(store: Store<unknown>, onStep: (step: Step) => void): () => void {
  const runtime = runtimeOf(store)
  const batches = new Batches(onStep)
  /** A stream has a run for each burst of items. They are all one piece of work, which the first stands for. */
  const streams = new WeakMap<QueryHandle, Run>()
  let isFollowing = true

  function followStream(run: Run, milestone: Milestone, error?: Error): void {
    const { _handle: handle } = run
    const work = streams.get(handle) as Run
    if (milestone === 'create' || (milestone === 'success' && handle._mayLoad())) return
    if (isEnd(milestone)) streams.delete(handle)
    onStep({ ...stepOf(run, milestone, error), work })
  }

  function followBatched(run: Run, milestone: Milestone, error?: Error): void {
    if (milestone !== 'start') batches.follow(run, milestone, error)
    // It joins a batch straight after it has started.
    else Promise.resolve().then(() => isFollowing && run._isCurrent() && batches.follow(run, 'start'))
  }

  function follow(task: NodeTask, milestone: Milestone, error?: Error): void {
    const run = task._kind === 'query' && (task as Run)
    if (run && streams.has(run._handle)) followStream(run, milestone, error)
    else if (!task._hasStarted) return
    else if (run && isBatched(run)) followBatched(run, milestone, error)
    else onStep(stepOf(task, milestone, error))
  }

  function noteItem(run: Run): void {
    const work = streams.get(run._handle) ?? run
    streams.set(run._handle, work)
    onStep({ work, name: run._node._name, key: run._publicKey(), type: 'item' })
  }

  for (const task of unfinishedTasks(runtime)) follow(task, 'progress')
  const stopTasks = runtime._events._on(TASK, follow)
  const stopWrites = runtime._events._on(READING, (entry, reading) => {
    const run = reading._source === 'stream' && entry._handle?._run
    if (run) noteItem(run)
  })
  return () => {
    isFollowing = false
    stopTasks()
    stopWrites()
  }
}
