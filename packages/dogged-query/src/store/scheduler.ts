import { guarded, misuse } from '../platform/errors.js'
import type { AnyState, StoreNode } from './node.js'

export type Job = () => void

/** What the scheduler needs of the store. */
export interface SchedulerHost {
  /** A copy of the state, to settle the nodes into. */
  _copyState(): AnyState
  /** Makes an update with no fields of its own, in which the nodes' snapshots reach the store. */
  _commit(label: string): void
  _flush(): void
}

/** Sweeps allowed beyond one for each node, before dependencies are taken to be chasing one another. */
const SPARE_SWEEPS = 99

/** Nodes change at once. This brings those that depend on them in line, and has the store hear of it in batches. */
export class Scheduler {
  /** The state with changes that the store has not been told of yet. */
  _draft: AnyState | undefined
  /** Counts the times that the nodes have settled. */
  _round = 0
  _isSettling = false
  private readonly _host: SchedulerHost
  private readonly _order: StoreNode[] = []
  /** The nodes that must follow the state again. */
  private readonly _unsettled = new Set<StoreNode>()
  /** The nodes whose snapshots are newer than those in the state being settled. */
  private readonly _changed = new Set<StoreNode>()
  /** The nodes whose snapshots are newer than those in the store. */
  private readonly _uncommitted = new Set<StoreNode>()
  /** What runs once the store shows the changes so far. */
  private readonly _jobs = new Set<Job>()
  /** What happened last, and to which field. Redux DevTools names the next update by them. Set exactly when one is owed. */
  private _label: string | undefined
  private _field: string | undefined
  private _isScheduled = false

  constructor(host: SchedulerHost) {
    this._host = host
  }

  _add(node: StoreNode): void {
    this._order.push(node)
    this._republish(node)
    this._revisit(node)
  }

  /** Something that `node` follows has changed. */
  _revisit(node: StoreNode): void {
    this._unsettled.add(node)
    this._schedule()
  }

  _revisitAll(): void {
    for (const node of this._order) this._revisit(node)
  }

  /** The next state must be given the snapshot of `node`, which has changed or has been written over. */
  _republish(node: StoreNode): void {
    this._changed.add(node)
    this._uncommitted.add(node)
  }

  /** Calls for an update of the store for a change to `field`. Its node is given if that has been bound. */
  _requestUpdate(field: string, label: string, node?: StoreNode): void {
    this._field = field
    this._label = label
    if (node) this._republish(node)
    this._schedule()
  }

  _defer(job: Job): void {
    this._jobs.add(job)
    this._schedule()
  }

  _withdraw(job: Job): void {
    this._jobs.delete(job)
  }

  /** Brings the nodes in line with `state`, and writes their snapshots into it. `isNew` if it is no copy of the store's. */
  _settle(state: AnyState, isNew?: boolean): void {
    const order = this._order
    this._isSettling = true
    try {
      this._publish(isNew ? order : this._uncommitted, state)
      for (let sweeps = 0; this._unsettled.size; sweeps++) {
        if (sweeps > order.length + SPARE_SWEEPS) {
          this._unsettled.clear()
          throw misuse(`the dependencies of "${this._field}" keep changing one another`)
        }
        for (const node of order) {
          if (!this._unsettled.delete(node)) continue
          node._sync?.(state)
          this._publish(this._changed, state)
          if (!this._unsettled.size) break
        }
        // Keys flow down a chain and need flows up it: turning round settles either in one sweep.
        order.reverse()
      }
    } finally {
      this._isSettling = false
      this._round++
    }
  }

  /** The store is about to show every change so far. */
  _noteCommit(): void {
    this._label = this._draft = undefined
    this._uncommitted.clear()
  }

  /** Settles the nodes without telling the store, which is not allowed during render. */
  _prepare(): void {
    if (this._isSettling) return
    const draft = this._host._copyState()
    this._settle(draft)
    if (this._label) this._draft = draft
  }

  _flush(): void {
    if (this._isSettling) return
    if (this._label || this._unsettled.size) guarded(this._commit)
    this._runJobs()
  }

  _runJobs(): void {
    if (!this._jobs.size) return
    for (const job of this._jobs) {
      this._jobs.delete(job)
      guarded(job)
    }
  }

  private readonly _commit = (): void => {
    if (!this._label) this._prepare()
    if (this._label) this._host._commit(`${this._field}/${this._label}`)
  }

  private _publish(nodes: Iterable<StoreNode>, state: AnyState): void {
    for (const node of nodes) state[node._name] = node._read()
    this._changed.clear()
  }

  private _schedule(): void {
    if (this._isScheduled) return
    this._isScheduled = true
    Promise.resolve().then(this._flushScheduled)
  }

  private readonly _flushScheduled = (): void => {
    this._isScheduled = false
    this._host._flush()
  }
}
