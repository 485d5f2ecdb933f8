import type { Run } from '../../query/run.js'
import type { Task } from '../../retry/task.js'
import type { Milestone } from '../../store/topics.js'
import { type BatchKeys, isEnd, type Step, stepOf } from './step.js'

interface Batch {
  readonly relay: Task
  readonly keys: BatchKeys
  /** The runs that have not ended. */
  readonly runs: Set<Run>
  /** The best ending that any of its runs has had. */
  ending?: Step
}

const WORST_FIRST: Step['type'][] = ['drop', 'error', 'success']

/** For a batched family, the request that each run has joined. */
const relaysOf = (run: Run): WeakMap<Run, Task> | undefined =>
  (run._handle._loader as { _relays?: WeakMap<Run, Task> })._relays

/** Whether a run shares its requests with others. */
export const isBatched = (run: Run): boolean => !!relaysOf(run)

/** Turns the milestones of the runs that share a request into the steps of one piece of work. */
export class Batches {
  private readonly byRelay = new WeakMap<Task, Batch>()
  private readonly byRun = new WeakMap<Run, Batch>()
  private readonly onStep: (step: Step) => void

  constructor(onStep: (step: Step) => void) {
    this.onStep = onStep
  }

  follow(run: Run, milestone: Milestone, error?: Error): void {
    const relay = relaysOf(run)?.get(run)
    const step = stepOf(run, milestone, error, relay)
    if (!relay) {
      if (isEnd(milestone)) this.onStep(step)
      return
    }
    const batch = this.join(run, relay, step.key)
    const [speaker] = batch.runs
    if (isEnd(milestone)) this.leave(run, batch, step)
    // Each run reports each step of the request.
    else if (run === speaker) this.report(batch, step)
  }

  private join(run: Run, relay: Task, key: unknown): Batch {
    const batch = this.byRelay.get(relay) ?? { relay, keys: { asked: [], failed: [] }, runs: new Set() }
    const earlier = this.byRun.get(run)
    if (earlier === batch) return batch
    // It had its reply, and asks again because that overlapped a write.
    if (earlier) this.leave(run, earlier, stepOf(run, 'success'))
    this.byRelay.set(relay, batch)
    this.byRun.set(run, batch)
    batch.runs.add(run)
    batch.keys.asked.push(key)
    return batch
  }

  private leave(run: Run, batch: Batch, step: Step): void {
    const { keys, runs, ending } = batch
    runs.delete(run)
    if (step.type === 'error') keys.failed.push(step.key)
    const isLeftOut = runs.size > 0 && run._sentAt === undefined && step.type === 'drop'
    if (isLeftOut) keys.asked.splice(keys.asked.indexOf(step.key), 1)
    batch.ending =
      ending && WORST_FIRST.indexOf(ending.type) >= WORST_FIRST.indexOf(step.type) ? ending : step
    if (!runs.size) this.report(batch, batch.ending)
  }

  private report({ relay, keys }: Batch, step: Step): void {
    this.onStep({ ...step, work: relay, batch: keys })
  }
}
