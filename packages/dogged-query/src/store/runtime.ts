import type { StoreApi } from 'zustand/vanilla'
import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import { isServer } from '../platform/host.js'
import { Barrier } from './barrier.js'
import { Clock } from './clock.js'
import { Emitter } from './emitter.js'
import { copyLazily, dataFields } from './getters.js'
import {
  type AnyState,
  type Definition,
  definitionOf,
  ownerOf,
  type StoreNode,
  snapshot,
  unbound,
} from './node.js'
import { Page } from './page.js'
import { ReadTracker } from './read-tracker.js'
import { isSavedForm, readSavedForm, type Source } from './saved-form.js'
import { Scheduler, type SchedulerHost } from './scheduler.js'
import { readOwner, Session, type SessionOptions } from './session.js'
import { settleInThePast } from './time-travel.js'
import { BIND, RESET, UPDATE } from './topics.js'

export type Update = AnyState | ((state: AnyState) => AnyState)

/** A bound hook or a vanilla store. */
export type Store<State> = Pick<StoreApi<State>, 'getState' | 'subscribe'>

/** Registered, so that the ESM and CJS builds find each other's stores. */
export const RUNTIME: unique symbol = /* @__PURE__ */ Symbol.for('dogged-query')

/** The nodes' own update: it has no fields, and is known by its identity. Throwing it cuts inner middleware short. */
export const OWN_UPDATE: AnyState = {}

export function runtimeOf(store: unknown, what: unknown = "this store's node"): Runtime {
  const runtime = (store as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME]
  if (runtime) return runtime
  throw unbound(`${what}`)
}

/** What the nodes and features of one store share. It binds the nodes, and passes every update through them. */
export class Runtime implements SchedulerHost {
  readonly _api: StoreApi<AnyState>
  readonly _defaults: object
  readonly _nodes = new Map<string, StoreNode>()
  /** Each node's snapshot from before anything happened to it. Writing one over its node resets that. */
  readonly _pristine: AnyState = {}
  readonly _scheduler: Scheduler = new Scheduler(this)
  readonly _tracker: ReadTracker = new ReadTracker()
  readonly _events: Emitter = new Emitter()
  /** A server may render from the store, which must then read no clock and start no timer. */
  readonly _isServer: boolean = isServer()
  readonly _page: Page = new Page(this._isServer)
  readonly _clock: Clock = new Clock()
  readonly _session: Session
  /** Delays runs before they fetch, while `persist` reads. */
  readonly _beforeFetch: Barrier = new Barrier()
  /** Delays only the runs that nobody asked for, of queries that have a value to show meanwhile. */
  readonly _beforeRefetch: Barrier = new Barrier()
  /** Delays replies before they are entered. */
  readonly _beforeWrite: Barrier = new Barrier()
  /** Misuse found while the store is being created is thrown, rather than reported. */
  _isCreated = false
  _isDisposed = false
  /** Whether the update that ended last was the nodes' own, and so changed no plain field. */
  _wasOwnUpdate = false
  /** The stamp of the last logout that this store has made or followed, or -1. A change of owner is none. */
  _resetAt = -1
  private readonly _getState: () => AnyState
  /** The state, until Zustand has one. */
  private _unborn: AnyState | undefined
  private readonly _features = new Map<string, unknown>()

  constructor(api: StoreApi<AnyState>, { owner, onLogout, ...defaults }: SessionOptions<never>) {
    this._api = api
    this._getState = api.getState
    this._defaults = defaults
    this._session = new Session(this, { owner, onLogout })
    Object.assign(api, { [RUNTIME]: this })
  }

  /** A feature's own state for this store, made on first use. */
  _feature<Feature>(name: string, create: (runtime: Runtime) => Feature): Feature {
    const known = this._features.get(name) as Feature | undefined
    if (known) return known
    const made = create(this)
    this._features.set(name, made)
    return made
  }

  _state(): AnyState {
    return this._scheduler._draft ?? this._getState() ?? this._unborn
  }

  _copyState(): AnyState {
    return this._extend(this._state())
  }

  _commit(label: string): void {
    // Through the store's own `setState`, so that inner middleware sees it.
    const setState = this._api.setState as (...args: unknown[]) => void
    try {
      setState(OWN_UPDATE, false, label)
    } catch (error) {
      if (error !== OWN_UPDATE) throw error
    }
  }

  /** Has the store show the changes so far. */
  _flush(): void {
    if (this._isCreated) this._scheduler._flush()
  }

  /** `node` has a new snapshot. */
  _noteChange({ _name: name }: Pick<StoreNode, '_name'>, label: string): void {
    this._scheduler._requestUpdate(name, label, this._nodes.get(name))
    this._tracker._notifyOf(name)
  }

  /** Makes the live node of a field. It may be called at any time, and tells the store only later. */
  _bind(name: string, definition: Definition, spec: unknown = definition._specFor(this, name)): StoreNode {
    const node = new definition._class(this, name, spec as never)
    this._nodes.set(name, node)
    // A copy, so that a snapshot that merely dates from the start does not reset its node.
    this._pristine[name] = snapshot(node._read())
    this._scheduler._add(node)
    this._events._emit(BIND, node)
    return node
  }

  /** Binds each definition in what the creator made, and returns that with snapshots in their place. */
  _bindAll(made: AnyState): AnyState {
    const state = this._link(copyLazily(made))
    const isFirst = !this._unborn
    this._unborn = state
    for (const [name, value] of dataFields(made)) {
      const definition = definitionOf(value)
      if (definition && !this._nodes.has(name)) this._bind(name, definition)
    }
    this._scheduler._revisitAll()
    this._scheduler._settle(state, true)
    if (isFirst) this._scheduler._noteCommit()
    return state
  }

  _finishCreating(state: AnyState): void {
    // Misuse is thrown now, and only reported later.
    readOwner(this._session._options.owner, state)
    this._session._review(state, 'initial')
    this._isCreated = true
    this._unborn = undefined
  }

  /** Takes in whatever `written` holds in the nodes' fields, other than their snapshots. */
  private _restore(written: AnyState, source: Source): void {
    const unreadable: string[] = []
    let resets = 0
    for (const [name, value] of Object.entries(written)) {
      const node = this._nodes.get(name)
      const definition = source === 'app' && definitionOf(value)
      if (node) this._scheduler._republish(node)
      if (!node) {
        if (definition) this._bind(name, definition)
      } else if (definition || value === this._pristine[name]) {
        node._reset(true)
        resets++
      } else if (value !== undefined && (!ownerOf(value) || isSavedForm(value))) {
        const entries = readSavedForm(value)
        if (entries) node._restore?.(entries, source)
        else unreadable.push(name)
      }
    }
    if (source === 'initial' || (resets && resets === this._nodes.size)) this._noteReset('initial')
    if (unreadable.length)
      warn(`ignored what was written over "${unreadable}": not a saved form of version 1`)
  }

  /** Every node has been emptied. `at` is for a reset that only follows one made elsewhere. */
  _noteReset(cause: Source, at?: number): void {
    if (at) this._clock._witness(at)
    this._resetAt = this._session._begin(at)
    this._events._emit(RESET, cause)
  }

  /** A new state, as Zustand would make it. One that is an instance of a class stays one. */
  private _extend(base: AnyState | undefined, partial?: AnyState): AnyState {
    const state = { ...base, ...partial }
    return this._link(
      !base || isPlainObject(base) ? state : Object.setPrototypeOf(state, Object.getPrototypeOf(base)),
    )
  }

  /** Lets a state lead to its store. Copies and comparisons do not see the link. */
  _link(state: AnyState): AnyState {
    return Object.defineProperty(state, RUNTIME, { value: this, configurable: true })
  }

  /** Every update of the store passes through here, so a key switches together with what changed it. */
  _update(
    update: Update,
    replace: boolean | undefined,
    commit: (state: AnyState) => void,
    source: Source,
  ): void {
    const { _scheduler: scheduler } = this
    const partial = typeof update === 'function' ? update(this._getState()) : update
    // Only now, since the updater may have set the state itself.
    const previous = this._getState()
    const written = partial === OWN_UPDATE ? undefined : partial
    try {
      if (partial === previous) return
      const next = replace ? this._extend(partial) : this._extend(previous, partial)
      // Time travel only looks at the past, so it changes no owner.
      const mayChangeOwner = written ? source !== 'travel' : !this._session._isKnown
      if (mayChangeOwner && this._isCreated) this._session._review(next, source)
      if (written) {
        this._restore(written, source)
        this._tracker._notifyChanges(previous, next, replace ? undefined : written)
      }
      if (process.env.NODE_ENV !== 'production' && source === 'travel') settleInThePast(this, partial, next)
      scheduler._settle(next, replace || !previous)
      scheduler._noteCommit()
      commit(next)
    } finally {
      scheduler._runJobs()
      this._events._emit(UPDATE, written, source)
      this._wasOwnUpdate = partial === OWN_UPDATE
    }
  }

  _noteDisposal(): void {
    this._isDisposed = true
  }
}
