import { markQueriesStale } from 'dogged-query'
import { type EffectName, WRITE_RETRIES } from '../app.js'
import type { Value, WriteInput } from '../model/resources.js'
import { type Failure, isOutage, type Request } from '../model/server.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** One tab's knowledge of a write. */
interface Call {
  /** The resources that it has laid its change over. */
  patched: string[]
  outcome?: 'success' | 'error'
  /** This tab has logged out since. */
  isDropped?: boolean
  spent: number
  lastFailure?: Failure
}

interface Write extends WriteInput {
  effect: EffectName
  seat: number
  calls: Map<Tab, Call>
  /** Where it had no layer for a time, so that a reply with the write in it could not be held back. */
  uncovered: Set<string>
  idempotencyKey?: string
  request?: Request
  isStored?: boolean
  isApplied?: boolean
  /** It failed for good, or a logout dropped it. */
  isGivenUp?: boolean
  /** The server's last answer was final, though the tab may have closed before it said so. */
  isRefused?: boolean
  /** A logout has had the time to reach the storage and every tab. */
  isPurged?: boolean
}

/** Follows each write from the page to the server. */
export class WriteCheck {
  /** A write's id is its place here, from 1. */
  all: Write[] = []

  constructor(readonly sim: Simulation) {}

  create(tab: Tab, effect: EffectName, resources: string[]): WriteInput {
    const input = { id: this.all.length + 1, resources }
    this.all.push({ ...input, effect, seat: tab.seat, calls: new Map(), uncovered: new Set() })
    return input
  }

  opened(tab: Tab, id: number, patched: string[]) {
    const write = this.all[id - 1]
    this.sim.log?.(`${tab.name} lays write ${id} over ${patched.join(', ')}`)
    if (write.calls.has(tab)) this.sim.violate('outbox', `${tab.name} took up write ${id} twice`)
    write.calls.set(tab, { patched, spent: 0 })
    // What is about to be restored may come from another tab, which could have fetched the write already.
    const covered = this.sim.setup.webLocks && tab.isHydrating() ? [] : patched
    for (const resource of write.resources) if (!covered.includes(resource)) write.uncovered.add(resource)
  }

  stored(id: number) {
    this.sim.log?.(`write ${id} is stored`)
    this.all[id - 1].isStored = true
  }

  sent(id: number, idempotencyKey: string, request: Request): Call {
    const { sim } = this
    const write = this.all[id - 1]
    const { effect } = write
    const call = write.calls.get(request.tab)
    write.idempotencyKey ??= idempotencyKey
    if (write.idempotencyKey !== idempotencyKey)
      sim.violate('outbox', `write ${id} changed its idempotency key`)
    if (call.isDropped || write.isPurged) sim.violate('outbox', `write ${id} was sent after a logout`)
    if (call.outcome) sim.violate('outbox', `write ${id} was sent after its outcome, ${call.outcome}`)
    if (effect === 'enqueue' && !write.isStored)
      sim.violate('outbox', `write ${id} was sent before it was stored`)
    if (call.spent > WRITE_RETRIES[effect])
      sim.violate('retries', `${effect} ${id} follows ${call.spent} failures`)
    for (const other of this.all) {
      const isOpen = other.request && !other.request.isAnswered && !other.request.isAborted
      if (!isOpen || other.effect !== effect || effect === 'add') continue
      if (effect === 'addInTurn' && other.request.tab !== request.tab) continue
      // A logout tells the store's subscribers just before it aborts.
      if (other.calls.get(request.tab)?.isDropped) continue
      sim.violate('outbox', `${effect} ${id} was sent while ${other.id} was in flight`)
    }
    write.request = request
    request.onEnd = (failure) => {
      const hasConnection = effect === 'enqueue' || sim.setup.connection !== 'none'
      const isFree = hasConnection && (failure === '401' || (isOutage(failure) && effect !== 'add'))
      if (failure && !isFree) call.spent++
      write.isRefused = failure === '404' || failure === '401' || call.spent > WRITE_RETRIES[effect]
      call.lastFailure = failure
    }
    return call
  }

  applied(id: number) {
    const { sim } = this
    const write = this.all[id - 1]
    const { effect, seat } = write
    const later = this.all
      .slice(id)
      .find((other) => other.isApplied && other.effect === effect && other.seat === seat)
    if (write.isApplied) sim.violate('outbox', `write ${id} was applied twice`)
    if (later && effect !== 'add') sim.violate('outbox', `${effect} ${id} was applied after ${later.id}`)
    write.isApplied = true
    // To a tab that does not know of it, it is a change by someone else, of which the server sends word.
    for (const tab of sim.tabs) {
      const call = write.calls.get(tab)
      if (call && !call.outcome) continue
      sim.clock.after(1, () => tab.isClosed || markQueriesStale(tab.store))
    }
  }

  settled(tab: Tab, id: number, error?: Error) {
    const { sim } = this
    const write = this.all[id - 1]
    const call = write.calls.get(tab)
    sim.log?.(`${tab.name} hears that write ${id} ${error ? `failed: ${error}` : 'succeeded'}`)
    if (call.outcome) sim.violate('outbox', `write ${id} settled after its outcome, ${call.outcome}`)
    call.outcome = error ? 'error' : 'success'
    // A finished write's layer goes with its entry, which may be collected before an older value is restored.
    if (tab.isHydrating() && !sim.setup.gcTime)
      for (const resource of call.patched) write.uncovered.add(resource)
    if (!error) return
    write.isGivenUp = true
    if (!sim.isExpected(error)) sim.violate('errors', `write ${id} failed with ${error.stack ?? error}`)
    if (write.effect === 'enqueue' && isOutage(call.lastFailure) && write.request.tab === tab) {
      sim.violate('outbox', `write ${id} gave up in an outage, on ${error}`)
    }
  }

  /** `reset()` forgets a query's layers with everything else. */
  forget(tab: Tab, target: string) {
    for (const write of this.all) {
      const call = write.calls.get(tab)
      if (!call) continue
      for (const resource of call.patched) if (resource.startsWith(target)) write.uncovered.add(resource)
    }
  }

  logout(tab: Tab) {
    for (const write of this.all) {
      if (write.calls.has(tab)) write.calls.get(tab).isDropped = true
      write.isGivenUp = true
      for (const resource of write.resources) write.uncovered.add(resource)
    }
  }

  /** The server has a stored write that this tab may or may not take up, so no value set by hand is sure to be right. */
  isInDoubt = (tab: Tab) =>
    this.sim.server.applied.some(({ id }) => !this.all[id - 1].calls.has(tab) && this.isUnconfirmed(tab, id))

  /** Whether the tab may yet lay this write over a value. */
  isUnconfirmed(tab: Tab, id: number): boolean {
    const write = this.all[id - 1]
    const call = write.calls.get(tab)
    if (call)
      return !call.outcome && tab.store.getState()[write.effect].pending.some((input) => input.id === id)
    return [...this.sim.disk.records.values()].some((text) => JSON.parse(text).input.id === id)
  }

  observe(tab: Tab, resource: string, parts: Value[]) {
    if (!this.all.length) return
    const items = parts.flatMap((part) => part.items)
    for (const { id, calls, uncovered, effect, isApplied } of this.all) {
      const call = calls.get(tab)
      const isLaid = items.includes(-id)
      if (isLaid && call?.outcome === 'error') {
        this.sim.violate('optimistic', `${resource} still shows write ${id}, which failed`)
      }
      if (uncovered.has(resource) || !call?.patched.includes(resource)) continue
      const times = items.filter((item) => Math.abs(item) === id).length
      // Its fields change before its callback runs, so a write that is no longer pending may have failed.
      const mustShow = call.outcome
        ? call.outcome === 'success' && isApplied
        : tab.store.getState()[effect].pending.some((input) => input.id === id)
      if (times > 1 || (mustShow && !times)) {
        this.sim.violate('optimistic', `${resource} shows write ${id} ${times} times: [${items}]`)
      }
    }
  }

  /** A tab that closes for good while it stores a call tells no other, so the call waits for the next page load. */
  awaitsPageLoad(): boolean {
    const isAbandoned = (write: Write) => !this.sim.tabs.some((tab) => tab.seat === write.seat)
    return this.all.some(
      (write) => write.isStored && !write.request && write.calls.size === 1 && isAbandoned(write),
    )
  }

  /** What the outbox still owes, if anything. */
  unfinished(): string | undefined {
    const lost = this.all.find(
      (write) => write.isStored && !write.isApplied && !write.isGivenUp && !write.isRefused,
    )
    if (lost) return `write ${lost.id} was stored and never applied`
    if (this.sim.disk.records.size) return `the outbox still holds ${[...this.sim.disk.records.values()]}`
  }
}
