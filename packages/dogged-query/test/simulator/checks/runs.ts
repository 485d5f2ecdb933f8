import type { QueryEvent } from 'dogged-query'
import { isItem, keyOf, partsOf, type Target } from '../model/resources.js'
import { type Failure, isOutage, type Request } from '../model/server.js'
import type { Tab } from '../tab.js'

interface Run {
  target: Target
  trigger: unknown
  requests: Request[]
  /** The failures that cost it a retry. */
  spent: number
  lastFailure?: Failure
  /** The count of pauses when each of its requests was answered. */
  answeredAt: Map<Request, number>
  /** Why it may not call again. */
  end?: string
}

/** Follows each run from the fetcher's side: it calls only while it is current, and only so often. */
export class RunCheck {
  /** Every call of a run gets the same `state`, which is what tells two runs apart. */
  byState = new WeakMap<object, Partial<Record<Target, Run>>>()
  current = new Map<Target, Run>()
  outdated: Request[] = []
  /** The first query to fail with each error. Any other has it from upstream. */
  errorOwners = new Map<Error, string>()

  constructor(readonly tab: Tab) {}

  called(target: Target, key: string, { state, signal, attempt }, request: Request): Run {
    const { sim, store } = this.tab
    const { setup } = sim
    const runs = this.byState.get(state) ?? {}
    this.byState.set(state, runs)
    // A family's `at` gives the present, even from an old state.
    const trigger = (isItem(target) ? this.tab.query(target) : state[target]).__trigger
    runs[target] ??= { target, trigger, requests: [], spent: 0, answeredAt: new Map() }
    const run = runs[target]
    const what = `#${request.id} (${request.label})`

    if (run.end) sim.violate('outdated', `${what} was sent after ${run.end}`)
    if (!run.trigger || run.trigger !== this.tab.query(target).__trigger || signal.aborted) {
      sim.violate('outdated', `${what} was sent by a run that __trigger does not hold`)
    }
    if (key !== keyOf(store.getState(), target)) sim.violate('keys', `${what} is not for the present key`)
    if (target !== 'ticker' && Math.max(attempt, run.spent) > setup.retry) {
      sim.violate('retries', `${what} follows ${run.spent} failures, with retry: ${setup.retry}`)
    }
    if (run.lastFailure === '404') sim.violate('retries', `${what} follows a 404`)

    if (this.current.get(target) !== run) this.outdate(target, 'a newer run')
    this.current.set(target, run)
    run.requests.push(request)
    request.onEnd = (failure) => {
      const isFree = setup.connection !== 'none' && (isOutage(failure) || failure === '401')
      if (failure && !isFree) run.spent++
      run.lastFailure = failure
      run.answeredAt.set(request, sim.pauses)
    }
    return run
  }

  /** Called just before the app does something that outdates the target's run, and when the store shows that. */
  outdate(target: Target, cause: string) {
    const { sim } = this.tab
    const run = this.current.get(target)
    if (!run) return
    this.current.delete(target)
    run.end = cause
    this.outdated.push(...run.requests)
    // A reply of this very tick may have been written without the store showing it yet.
    if (run.answeredAt.get(run.requests.at(-1)) === sim.pauses) return
    for (const { id } of run.requests) sim.values.forbidUnseen(id, cause)
  }

  observe(target: Target, query) {
    const run = this.current.get(target)
    if (!run || run.trigger === query.__trigger) return
    for (const { request } of partsOf(query.value)) this.tab.sim.values.seen.add(request)
    this.outdate(target, '__trigger had changed')
  }

  checkAtRest() {
    for (const request of this.outdated.splice(0)) {
      if (request.isAnswered || request.isAborted) continue
      this.tab.sim.violate('outdated', `#${request.id} (${request.label}) is outdated but was not aborted`)
    }
  }

  /** A query may give up only for a reason, or "has not given up" would excuse anything. */
  gaveUp({ name, attempt, error }: QueryEvent) {
    const { sim } = this.tab
    const { status } = error as { status?: number }
    if (!sim.isExpected(error)) sim.violate('errors', `${name} failed with ${error?.stack ?? error}`)
    if (this.errorOwners.has(error)) return
    this.errorOwners.set(error, name)
    if (attempt === sim.setup.retry || status === 404 || status === 401) return
    sim.violate(
      'recovery',
      `${name} gave up at attempt ${attempt} on ${error}, with retry: ${sim.setup.retry}`,
    )
  }
}
