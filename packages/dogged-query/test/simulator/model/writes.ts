import { EFFECTS, type EffectName } from '../app/effects.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import type { Moment } from './clock.js'
import type { Failure } from './failures.js'
import { savedIdOf, type WriteInput } from './resources.js'
import type { Request } from './server.js'

/** One tab's knowledge of a write. */
export interface Call {
  /** How the tab has heard that it ended. A parked call that is retried has none again. */
  outcome?: 'success' | 'error' | 'drop'
  /** The resources and records on which the tab has shown its change. */
  shownOn: Set<string>
  /** The failures that have cost it a retry since its sending last began. */
  spent: number
  lastFailure?: Failure
  /** When the server told this tab that it has succeeded, or is refused. */
  decided?: Moment
}

export interface Write extends WriteInput {
  effect: EffectName
  /** Its effect has an outbox. */
  hasOutbox: boolean
  maker: Tab
  owner: string
  made: Moment
  /** In ms. */
  delay: number
  calls: Map<Tab, Call>
  idempotencyKey?: string
  /** The latest. */
  request?: Request
  /** Who was signed in at the first request that the server did not turn away. */
  firstSentAs?: string
  /** How many of its requests the server has not turned away. */
  attempts: number
  /** The failures that have cost it a retry in any tab. */
  spent: number
  lastFailure?: Failure
  applied?: Moment
  /** What the server gave for it, and gives again for its key. */
  result?: unknown
  /** The tabs that know, or will find out, what it did to the server. */
  informed: Set<Tab>
  /** The tab that has set a value without it while it was pending there, and so has overruled the server's word of it. */
  overruledIn?: Tab
  stored?: Moment
  /** The owner that its record names. */
  storedFor?: string | null
  /** The storage has refused it, so it may be sent from memory. */
  isUnstorable?: boolean
  /** The storage has refused to note an attempt, so other pages take it for unsent. */
  isAttemptUnstorable?: boolean
  /** The storage has refused to note its end, so the next page takes it for unfinished. */
  isEndUnstorable?: boolean
  /** When a tab first had the server's word that it succeeded. */
  acknowledged?: Moment
  /** The server has refused it for good. */
  isRefused?: boolean
  /** The app has cancelled or discarded it, or replaced it under `latestWins`. */
  isDiscarded?: boolean
  /** It has failed in a tab, or been parked, and so has lost its place in the order. */
  hasGivenUp?: boolean
}

/** What is known of each write, for the checks to go by. */
export class Writes {
  /** A write's id is its place here, from 1. */
  all: Write[] = []

  constructor(readonly sim: Simulation) {}

  get = (id: number) => this.all[id - 1]

  create(tab: Tab, effect: EffectName, input: WriteInput, delay = EFFECTS[effect].delay ?? 0): Write {
    const { clock, setup } = this.sim
    const write: Write = {
      ...input,
      effect,
      hasOutbox: setup.outbox && !!EFFECTS[effect].isStored,
      maker: tab,
      owner: tab.owner(),
      made: clock.moment(),
      delay,
      calls: new Map(),
      informed: new Set(),
      attempts: 0,
      spent: 0,
    }
    this.all.push(write)
    return write
  }

  callIn(tab: Tab, { calls }: Write): Call {
    if (!calls.has(tab)) calls.set(tab, { shownOn: new Set(), spent: 0 })
    return calls.get(tab)
  }

  /** The write that creates the card of this one. */
  creatorOf = (write: Write): Write | undefined =>
    this.all.find((other) => other.effect === 'create' && other !== write && other.card === write.card)

  /** The server's work. It honours idempotency keys. */
  apply(id: number): unknown {
    const { database, clock, server, sending, setup, shapes } = this.sim
    const write = this.get(id)
    if (write.applied) return write.result
    sending.checkOrder(write)
    database.applied.push(write)
    write.applied = clock.moment()
    const isMark = write.dog !== undefined && !write.removes
    const dog = isMark ? database.copyOf(write.dog, setup.records === 'versioned' ? 'row' : 'brief') : null
    if (dog) shapes.made(dog)
    write.result = { id, dog, card: write.effect === 'create' ? savedIdOf(write.card) : null }
    server.wakeHeld()
    return write.result
  }

  isPending = (tab: Tab, { effect, id }: Write): boolean =>
    !!tab.state()[effect]?.pending.some((input: WriteInput) => input.id === id)

  /** Whether any tab may yet lay its change over a value. */
  isUnfinished = (write: Write): boolean =>
    this.sim.disk.has(write) || this.sim.tabs.some((tab) => this.isPending(tab, write))

  /** A write that has succeeded stays in its maker, unshared, until the earlier ones there have ended. */
  isHeldUp = ({ id, maker, hasOutbox }: Write): boolean =>
    !hasOutbox &&
    !maker.page.isClosed &&
    this.all.slice(0, id - 1).some((other) => this.isPending(maker, other))

  /** A tab has begun or ended a call. One that ends after the server's work has the library bring its tab up to date. */
  heard(tab: Tab, write: Write, type: string) {
    if (type === 'retry') return
    this.sim.log?.(`${tab.name} tells of write ${write.id}: ${type}`)
    const call = this.callIn(tab, write)
    const isCancelled = write.isDiscarded && this.sim.owners.ownerOf(write) === tab.owner()
    if (type === 'start' && call.outcome === 'error') this.sim.callbacks.retrying()
    call.outcome = type === 'start' ? undefined : (type as Call['outcome'])
    if (type === 'start') call.spent = 0
    else if (write.applied && (type !== 'drop' || isCancelled)) write.informed.add(tab)
    if (type === 'error') write.hasGivenUp = true
    if (write.overruledIn === tab) write.overruledIn = undefined
    if (type === 'success' && !write.applied)
      this.sim.violate('kept', `write ${write.id} succeeded without being applied`)
  }

  /** To a tab that has no means to know of a write, it is a change by someone else, of which the server sends word. */
  sendWord() {
    const { tabs, clock, database } = this.sim
    for (const write of database.applied as Write[]) {
      const { overruledIn: setter } = write
      // That tab would have told the others of its end.
      if (setter && (setter.page.isFrozen || setter.page.isClosed)) {
        write.informed.clear()
        write.overruledIn = undefined
      }
      for (const tab of tabs) {
        if (write.informed.has(tab) || tab.page.isFrozen || this.isPending(tab, write)) continue
        write.informed.add(tab)
        tab.wordDueAt = clock.elapsed + 1
        clock.after(1, () => tab.hearWord(`word of write ${write.id}`))
      }
    }
  }
}
