// With inventory.ts, all that the devtools know of the engine's insides.
import type { EffectNode } from '../../effect/effect-node.js'
import { eventOf } from '../../events.js'
import type { QueryNode } from '../../query/query-node.js'
import type { Job } from '../../retry/job.js'
import { type Follower, type Milestone, type Store, worldOf } from '../../store/world.js'

/** Something that has just happened to a query's run or an effect's call. */
export interface Step {
  /** The same object for every step of one run or call. */
  job: object
  name: string
  key: unknown
  type: 'start' | 'attempt' | 'wait' | 'pause' | 'success' | 'error' | 'drop'
  /** When a `wait` is to end, in epoch ms. */
  until?: number
  failure?: unknown
}

function stepOf(job: Job, milestone?: Milestone, error?: Error): Step {
  const { name, key } = eventOf(job, 'start')
  if (milestone && milestone !== 'retry') return { job, name, key, type: milestone, failure: error }
  const until = job._retryAt
  const type = job._inFlight ? 'attempt' : job._phase === 'paused' ? 'pause' : until ? 'wait' : 'start'
  return { job, name, key, type, until, failure: job._failure }
}

function* unfinishedJobs(store: Store<unknown>): Generator<Job> {
  for (const node of worldOf(store)._nodes) {
    for (const slot of (node as Partial<QueryNode>)._slots?.values() ?? [])
      if (slot._run?._state) yield slot._run
    yield* (node as Partial<EffectNode>)._tracker?._calls ?? []
  }
}

/** Reports where the work under way stands, and then each step. Returns the function that stops it. */
export function followSteps(store: Store<unknown>, onStep: (step: Step) => void): () => void {
  const { _followers } = worldOf(store)
  const follower: Follower = (...step) => onStep(stepOf(...step))
  _followers.add(follower)
  for (const job of unfinishedJobs(store)) follower(job)
  return () => void _followers.delete(follower)
}
