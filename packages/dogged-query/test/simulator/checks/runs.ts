import type { QueryEvent } from 'dogged-query'
import { type Failure, isModelError, isOutage, isRefusal } from '../model/failures.js'
import { isItem, keyOf, type Target } from '../model/resources.js'
import { isInFlight, type Request } from '../model/server.js'
import type { Tab } from '../tab.js'

/** After this many runs in a row have been outdated, going stale may spare the next. */
const MOST_STALE_RESTARTS = 3

export interface Run {
  target: Target
  trigger: unknown
  requests: Request[]
  /** The failures that cost it a retry. */
  spent: number
  lastFailure?: Failure
  /** Why it may not call again. */
  end?: string
}

/** Follows each run from the fetcher's side: it calls only while it is current, and only so often. */
export class RunCheck {
  private byTrigger = new Map<unknown, Run>()
  private current = new Map<Target, Run>()
  /** How many runs in a row have been outdated. */
  private restarts = new Map<Target, number>()
  /** The requests in flight, each with the runs that it serves. */
  private served = new Map<Request, Run[]>()
  private stream?: { key: string; signal: AbortSignal }
  /** The queries whose latest error came from upstream. */
  heirs = new Set<string>()

  constructor(readonly tab: Tab) {}

  called(target: Target, key: string, { state, signal, attempt = 0 }, request: Request): Run {
    const { tab } = this
    const { sim } = tab
    const present = tab.query(target).__trigger
    // A family's `at` gives the present, even from an old state.
    const trigger = isItem(target) ? present : state[target].__trigger
    const run = this.byTrigger.get(trigger) ?? { target, trigger, requests: [], spent: 0 }
    this.byTrigger.set(trigger, run)
    const what = `#${request.id} (${request.label})`

    if (run.end) sim.violate('outdated', `${what} was sent after ${run.end}`)
    if (!run.trigger || run.trigger !== present || signal.aborted) {
      sim.violate('outdated', `${what} was sent by a run that __trigger does not hold`)
    }
    if (key !== keyOf(tab.state(), target)) sim.violate('keys', `${what} is not for the present key`)
    if (target !== 'ticker' && Math.max(attempt, run.spent) > sim.setup.retry) {
      sim.violate('retries', `${what} follows ${run.spent} failures, with retry: ${sim.setup.retry}`)
    }
    if (isRefusal(run.lastFailure) || run.lastFailure === '403')
      sim.violate('retries', `${what} follows a ${run.lastFailure}`)

    if (this.current.get(target) !== run) this.outdate(target, 'a newer run')
    this.current.set(target, run)
    run.requests.push(request)
    this.served.set(request, [...(this.served.get(request) ?? []), run])
    request.onEnd = (failure) => this.ended(request, failure)
    tab.cancelled.delete(target)
    tab.order.fetched(`${target}/${key}`)
    return run
  }

  /** A stream stays open from one run to the next. */
  opened(key: string, signal: AbortSignal) {
    const { sim } = this.tab
    if (this.stream?.signal.aborted === false) sim.violate('outdated', 'news was opened twice')
    if (key !== keyOf(this.tab.state(), 'news')) sim.violate('keys', `news/${key} is not the present key`)
    this.stream = { key, signal }
    this.tab.cancelled.delete('news')
    this.tab.order.fetched(`news/${key}`)
  }

  maySpare = (target: Target) => this.restarts.get(target) >= MOST_STALE_RESTARTS

  /** Called just before the app does something that outdates the target's run, and when the store shows that. */
  outdate(target: Target, cause: string) {
    const { sim } = this.tab
    const run = this.current.get(target)
    if (!run) return
    this.current.delete(target)
    this.restarts.set(target, (this.restarts.get(target) ?? 0) + 1)
    run.end = cause
    for (const { id, arrived } of run.requests) if (!arrived) sim.values.forbid(target, id, cause)
  }

  observe(target: Target, query) {
    const run = this.current.get(target)
    if (run && run.trigger !== query.__trigger) this.outdate(target, '__trigger had changed')
    if (!query.__trigger) this.restarts.delete(target)
  }

  checkAtRest() {
    const { tab, stream } = this
    for (const [request, runs] of this.served) {
      if (!isInFlight(request)) this.served.delete(request)
      else if (runs.every((run) => run.end)) {
        tab.sim.violate('outdated', `#${request.id} (${request.label}) is outdated but was not aborted`)
      }
    }
    if (stream?.signal.aborted !== false || (tab.query('news').__trigger && stream.key === tab.state().user))
      return
    tab.sim.violate('outdated', `news/${stream.key} is outdated but still open`)
  }

  /** A query may give up only for a reason, or "has not given up" would excuse anything. */
  heard({ type, name, attempt, error, isInherited }: QueryEvent) {
    const { sim } = this.tab
    if (type !== 'error') return
    if (!isModelError(error)) sim.violate('errors', `${name} failed with ${error?.stack ?? error}`)
    if (isInherited) return void this.heirs.add(name)
    this.heirs.delete(name)
    const { status, headers } = error as { status?: number; headers?: Headers }
    // An error from the tab that holds a shared request has lost its headers.
    const isLongWait = headers ? +headers.get('retry-after') > 300 : status === 429
    if (attempt === sim.setup.retry || [401, 403, 404, 409].includes(status) || isLongWait) return
    sim.violate(
      'recovery',
      `${name} gave up at attempt ${attempt} on ${error}, with retry: ${sim.setup.retry}`,
    )
  }

  private ended(request: Request, failure?: Failure) {
    const { sim } = this.tab
    const isFree = sim.setup.connection !== 'none' && (isOutage(failure) || failure === '401')
    for (const run of this.served.get(request) ?? []) {
      if (failure && !isFree) run.spent++
      // Each page, and each reply that is asked for again since it overlapped a write, has retries of its own.
      if (!failure) run.spent = 0
      run.lastFailure = failure
    }
  }
}
