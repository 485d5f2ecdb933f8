// With inventory.ts, all that the devtools know of the engine's insides.
import type { Call } from '../../effect/call.js'
import type { EffectNode } from '../../effect/effect-node.js'
import type { QueryNode } from '../../query/query-node.js'
import type { Run } from '../../query/run.js'
import type { Job } from '../../retry/job.js'
import type { QueryEvent } from '../../store/events.js'
import { type Store, worldOf } from '../../store/world.js'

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

type Trace = (job: Job) => void

/** The engine has room for one tracer, which therefore carries the list of panels. */
type SharedTrace = Trace & { followers: Set<Trace> }

function createSharedTrace(): SharedTrace {
  const followers = new Set<Trace>()
  const trace: Trace = (job) => {
    for (const follower of followers) follower(job)
  }
  return Object.assign(trace, { followers })
}

function stepOf(job: Job): Step | undefined {
  const { _slot: slot, _state: state, _eventKey: eventKey } = job as Run
  // A run that still waits for its dependencies has not started, and may vanish with no event.
  if (slot && !state) return
  const name = (slot ?? (job as Call))._node._name
  const key = slot ? eventKey : (job as Call)._input
  const until = job._retryAt
  const type = job._inFlight ? 'attempt' : job._phase === 'paused' ? 'pause' : until ? 'wait' : 'start'
  return { job, name, key, type, until, failure: job._failure }
}

function* unfinishedJobs(store: Store<unknown>): Generator<Job> {
  for (const node of worldOf(store)._nodes) {
    for (const slot of (node as Partial<QueryNode>)._slots?.values() ?? []) if (slot._run) yield slot._run
    yield* (node as Partial<EffectNode>)._tracker?._calls ?? []
  }
}

/** Reports where the work under way stands, and then each step. Returns the function that stops it. */
export function followSteps(store: Store<unknown>, onStep: (step: Step) => void): () => void {
  const world = worldOf(store)
  const onTrace = (job: Job): void => {
    const step = stepOf(job)
    if (step) onStep(step)
  }
  const onEvent = ({ type, name, key, error }: QueryEvent, job: Job): void => {
    if (type !== 'retry') onStep({ job, name, key, type, failure: error })
  }
  world._trace ??= createSharedTrace()
  const { followers } = world._trace as SharedTrace
  followers.add(onTrace)
  world._listeners.add(onEvent)
  for (const job of unfinishedJobs(store)) onTrace(job)
  return () => {
    world._listeners.delete(onEvent)
    followers.delete(onTrace)
    if (!followers.size) world._trace = undefined
  }
}
