import type { StoreApi } from 'zustand/vanilla'
import type { QueryEvent } from '../events.js'
import { guarded, misuse, warn } from '../platform/errors.js'
import type { Job } from '../retry/job.js'
import { type AnyState, type Definition, type Origin, ownerOf, type StoreNode, unbound } from './node.js'
import { readSavedForm } from './saved-form.js'

export type Task = () => void
export type Update = AnyState | ((state: AnyState) => AnyState)

export type Milestone = QueryEvent['type']

/** Told at once of each milestone of each job, and with no `type` of each attempt and wait between them. */
export type Follower = (job: Job, type?: Milestone, error?: Error) => void

/** A bound hook or a vanilla store. */
export type Store<State> = Pick<StoreApi<State>, 'getState' | 'subscribe'>

/** Registered, so that the ESM and CJS builds find each other's stores. */
export const WORLD: unique symbol = /* @__PURE__ */ Symbol.for('dogged-query')

export function worldOf(store: unknown, what: unknown = "this store's node"): World {
  const world = (store as { [WORLD]?: World } | undefined)?.[WORLD]
  if (world) return world
  throw unbound(`${what}`)
}

/** Everything that the nodes of one store share. Nodes change at once; the store hears of it in batches. */
export class World {
  _nodes: StoreNode[] = []
  /** The node fields of `getInitialState()`. Writing one of them resets its node. */
  _initial: AnyState = {}
  _followers = new Set<Follower>()
  /** For each field, the hooks whose selectors read it. `''` stands for any field. */
  _watchers = new Map<string, Set<Task>>()
  _cleanups = new Set<Task>()
  /** What runs once the store shows the changes so far. */
  _tasks = new Set<Task>()
  /** The name that Redux DevTools gives the next update. */
  _label?: string
  _isUnsettled?: boolean
  _isScheduled?: boolean
  /** The state with changes that the store has not been told of yet. */
  _draft?: AnyState
  /** What we pass to `setState`: no fields, and known to `_write` by its identity. */
  readonly _ownUpdate = {}
  /** Whether the update that has just ended was ours rather than the user's. */
  _wasOwnUpdate?: boolean
  /** Whether a value has changed since `persist` last wrote. */
  _isUnsaved?: boolean
  /** Set while `persist` reads its storage. */
  _hydration?: Promise<void>
  /** Settles once the outboxes have laid their stored calls over the queries. */
  _resumption?: Promise<unknown>
  _origin?: Origin
  /** Counts logouts, so that what was read from storage before one is not taken in after it. */
  _logouts = 0
  _logoutsAtRead = 0
  /** The state as the server's HTML has it. Set once the store may hold anything else. */
  _servedState?: AnyState
  _isDisposed?: boolean
  /** Misuse found while the store is being created is thrown, rather than reported. */
  _isCreated?: boolean
  /** While a hook's selector runs: what it has read. */
  _reads?: Set<Task>[]
  _save?: () => void
  _api: StoreApi<AnyState>
  _defaults: object

  constructor(api: StoreApi<AnyState>, defaults: object) {
    this._api = api
    this._defaults = defaults
    Object.assign(api, { [WORLD]: this })
  }

  _state(): AnyState {
    return this._draft ?? this._api.getState()
  }

  _watchersOf(name: string): Set<Task> {
    if (!this._watchers.has(name)) this._watchers.set(name, new Set())
    return this._watchers.get(name) as Set<Task>
  }

  /** Gives each definition in `state` its live node, and returns the state with snapshots in their place. */
  _bind(state: AnyState): AnyState {
    const next = { ...state }
    for (const name in state) {
      const definition = ownerOf(state[name]) as Definition | undefined
      if (definition?._create && !this._initial[name]) {
        this._nodes.push(definition._create(this, name))
        this._initial[name] = definition
      }
    }
    this._settle(next)
    this._runTasks()
    return next
  }

  /** Brings the nodes in line with `state`, and writes their snapshots into it. */
  _settle(state: AnyState): void {
    const nodes = [...this._nodes]
    for (const node of nodes) state[node._name] = node._read()
    let passes = nodes.length + 99
    do {
      if (!passes--) throw misuse(`the dependencies of "${this._label}" keep changing one another`)
      this._isUnsettled = false
      for (const node of nodes) {
        node._sync?.(state)
        state[node._name] = node._read()
      }
      // Keys flow down a chain and need flows up it: turning round settles either in one pass.
      nodes.reverse()
    } while (this._isUnsettled)
  }

  /** Takes in whatever `state` holds in the nodes' fields, other than their snapshots. */
  _absorb(state: AnyState, origin?: Origin): void {
    const unreadable = this._nodes.filter((node) => {
      const written = state[node._name]
      if (written === this._initial[node._name]) node._reset(true)
      else if (written !== undefined && !ownerOf(written)) {
        const entries = readSavedForm(written)
        if (!entries) return true
        if (origin !== 'storage' || this._logouts === this._logoutsAtRead) node._restore?.(entries, origin)
      }
      return false
    })
    if (unreadable.length) {
      warn(
        `ignored what was written over "${unreadable.map((node) => node._name)}": not a saved form of version 1`,
      )
    }
  }

  /** Every update of the store passes through here, so a key switches together with what changed it. */
  _write(
    update: Update,
    replace: boolean | undefined,
    commit: (state: AnyState) => void,
    origin?: Origin,
  ): void {
    const previous = this._api.getState()
    const partial = typeof update === 'function' ? update(previous) : update
    try {
      if (partial === previous) return
      if (this._origin) this._servedState ??= previous ?? this._api.getInitialState()
      const next = replace ? { ...partial } : { ...previous, ...partial }
      if (partial !== this._ownUpdate) this._absorb(next, origin ?? this._origin)
      this._settle(next)
      if (origin) {
        // The past is to be looked at: loading anything would put the present back.
        for (const node of this._nodes) if (node._restore) node._halt()
        this._settle(next)
      }
      this._label = this._draft = undefined
      for (const [name, watchers] of this._watchers) {
        if (!name || previous?.[name] !== next[name]) this._notify(watchers)
      }
      commit(next)
    } finally {
      this._runTasks()
      this._wasOwnUpdate = partial === this._ownUpdate
    }
  }

  /** Notes that nodes must be settled again; with a label, that a snapshot has changed too. */
  _touch(label?: string): void {
    this._label = label ?? this._label
    this._isUnsettled = true
    this._schedule()
  }

  _notify(observers: Iterable<Task>): void {
    for (const observer of observers) this._defer(observer)
  }

  _defer(task: Task): void {
    this._tasks.add(task)
    this._schedule()
  }

  _schedule(): void {
    if (this._isScheduled) return
    this._isScheduled = true
    Promise.resolve().then(() => {
      this._isScheduled = false
      this._flush()
    })
  }

  /** Settles the nodes without telling the store, which is not allowed during render. */
  _prepare(): void {
    const draft = { ...this._state() }
    this._settle(draft)
    if (this._label) this._draft = draft
  }

  _flush(): void {
    if (!this._isCreated) return
    guarded(() => {
      if (this._isUnsettled && !this._label) this._prepare()
      // Through the store's own `setState`, so that inner middleware sees it.
      if (this._label)
        (this._api.setState as (...args: unknown[]) => void)(this._ownUpdate, false, this._label)
    })
    this._runTasks()
  }

  _runTasks(): void {
    for (const task of this._tasks) {
      this._tasks.delete(task)
      guarded(task)
    }
  }

  _emit(job: Job, type?: Milestone, error?: Error): void {
    for (const follower of this._followers) follower(job, type, error)
  }
}
