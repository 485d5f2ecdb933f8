import type { EffectName } from '../app/effects.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import type { Moment } from './clock.js'
import type { Failure } from './failures.js'
import type { WriteInput } from './resources.js'
import type { Origin, Request } from './server.js'

/** One tab's knowledge of a write, from the time that it lays its change. */
export interface Call {
  /** The resources that it has laid its change over. */
  patched: string[]
  opened: Moment
  /** The tab could not lay it at once: its effect was not bound, it was another user's, or it was parked. */
  isLate: boolean
  outcome?: 'success' | 'error'
  /** The tab has cancelled it. */
  isCancelled?: boolean
  /** The failures that have cost it a retry since its sending last began. */
  spent: number
  hasFailed?: boolean
  lastFailure?: Failure
}

export interface Write extends WriteInput {
  effect: EffectName
  maker: Tab
  owner: string
  made: Moment
  calls: Map<Tab, Call>
  idempotencyKey?: string
  request?: Request
  /** The failures that have cost it a retry in any tab, since it was last parked. */
  spent: number
  applied?: Moment
  /** What the server gave for it, and gives again for its key. */
  result?: unknown
  /** The tabs that know, or will find out, what it did to the server. */
  informed: Set<Tab>
  stored?: Moment
  /** A tab has had the server's word that it succeeded. */
  isAcknowledged?: boolean
  /** A synced tab has set a value without it, while the others knew that it had succeeded. */
  isSetOver?: boolean
  /** The server has refused it for good. */
  isRefused?: boolean
  /** The app has cancelled or discarded it. */
  isDiscarded?: boolean
  /** It has failed in a tab, or been parked, and so has lost its place in the order. */
  hasGivenUp?: boolean
}

/** What is known of each write, for the checks to go by. */
export class Ledger {
  /** A write's id is its place here, from 1. */
  all: Write[] = []

  constructor(readonly sim: Simulation) {}

  get = (id: number) => this.all[id - 1]

  create(tab: Tab, effect: EffectName, fields: Omit<WriteInput, 'id'>): WriteInput {
    const input = { id: this.all.length + 1, ...fields }
    const made = this.sim.clock.moment()
    const owner = tab.state().user
    this.all.push({
      ...input,
      effect,
      maker: tab,
      owner,
      made,
      calls: new Map(),
      informed: new Set(),
      spent: 0,
    })
    return input
  }

  /** `optimistic` has run for it. */
  opened(tab: Tab, id: number, patched: string[]) {
    const { clock, setup, log } = this.sim
    const write = this.get(id)
    const wasHidden = setup.owners && [...tab.users].some((user) => user !== write.owner)
    const isLate = write.calls.has(tab) || (write.maker !== tab && (wasHidden || tab.isLate('enqueue')))
    log?.(`${tab.name} lays write ${id} over ${write.dog === undefined ? patched : `dog ${write.dog}`}`)
    if (write.dog !== undefined) this.sim.records.changed.add(tab)
    write.calls.set(tab, { patched, opened: clock.moment(), isLate: isLate || !!write.hasGivenUp, spent: 0 })
  }

  /** The server's work. It honours idempotency keys. */
  apply(id: number): unknown {
    const { database, clock, server, outbox } = this.sim
    const write = this.get(id)
    if (write.applied) return write.result
    outbox.checkOrder(write)
    // Only a record that no other write is busy with says for sure what this one has made of it.
    const isOutOfOrder = (other: Write) => (other.id > id ? other.applied : !other.applied)
    // An outbox moves its calls behind others as it takes more up.
    const mayHaveMoved = (other: Write) =>
      (other.effect === 'enqueue') !== (write.effect === 'enqueue') &&
      !(other.applied?.order < write.made.order)
    const isBusy = (other: Write) =>
      other !== write && other.dog === write.dog && (isOutOfOrder(other) || mayHaveMoved(other))
    database.applied.push(write)
    write.applied = clock.moment()
    const { age, ...dog } = write.dog === undefined ? { age: 0 } : database.dog(write.dog)
    const hasDog = write.dog !== undefined && !write.removes && !this.all.some(isBusy)
    write.result = {
      id,
      dog: hasDog ? (this.sim.setup.records === 'versioned' ? { ...dog, age } : dog) : null,
    }
    server.wakeHeld()
    return write.result
  }

  isPending = (tab: Tab, { effect, id }: Write): boolean =>
    !!tab.state()[effect]?.pending.some((input: WriteInput) => input.id === id)

  /** Whether the tab may yet lay this write over a value. */
  isUnconfirmed(tab: Tab, write: Write): boolean {
    if (this.isPending(tab, write)) return true
    return write.calls.get(tab)?.outcome !== 'success' && this.sim.disk.recordsOf(write.id).length > 0
  }

  /** The applied writes, less those that the tab does not know to have ended. */
  knownTo = (tab: Tab) => this.sim.database.applied.filter((write: Write) => !this.isUnconfirmed(tab, write))

  /** The server has a write that this tab may or may not take up, so no value set by hand is sure to be right. */
  isInDoubt = (tab: Tab) =>
    this.all.some((write) => write.applied && !this.isPending(tab, write) && this.isUnconfirmed(tab, write))

  /** To a tab that has no means to know of a write, it is a change by someone else, of which the server sends word. */
  sendWord() {
    const { tabs, clock } = this.sim
    for (const write of this.sim.database.applied as Write[]) {
      for (const tab of tabs) {
        if (write.informed.has(tab) || tab.page.isFrozen || this.isPending(tab, write)) continue
        write.informed.add(tab)
        clock.after(1, () => tab.hearWord(`word of write ${write.id}`))
      }
    }
  }

  /** Tabs compare by the millisecond, and only in a model can another tab's write end in the one that a read began in. */
  isTied = (tab: Tab, { applied, request }: Write, origin?: Origin) =>
    request?.tab !== tab &&
    origin?.tab === tab &&
    origin.began.ms === applied?.ms &&
    origin.began.order < applied.order

  /** A call has ended in a way that has the library bring its tab up to date, if the server had applied it by then. */
  noteEnd(tab: Tab, write: Write) {
    const { outcome, patched } = write.calls.get(tab)
    if (this.sim.server.origins.some((origin) => this.isTied(tab, write, origin))) return
    const isCovered = outcome === 'success' && write.resources.every((resource) => patched.includes(resource))
    if (write.applied && (this.sim.setup.afterWrites !== 'populate' || isCovered)) write.informed.add(tab)
  }
}
