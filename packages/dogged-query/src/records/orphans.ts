import type { Call } from '../effect/call.js'
import { hasSucceeded } from '../query/layer.js'
import { isQueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import type { Runtime } from '../store/runtime.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import type { HeldRecord } from './record.js'

/** Forgets the records that no value holds, once no write or older request could still need them. */
export class Orphans {
  /** Those that may have no holder. One that is only added here waits for the next sweep. */
  readonly _records = new Set<HeldRecord>()
  /** The latest write or removal that has been forgotten with its record, by the store's clock. */
  _forgottenAt = 0
  private readonly _runtime: Runtime
  private readonly _isShown: (record: HeldRecord) => boolean
  /** The unfinished tasks that may bring records, each with when it was first sent. */
  private readonly _sent = new Map<NodeTask, number>()

  /** `isShown` says whether a layer has made a copy of a record. */
  constructor(runtime: Runtime, isShown: (record: HeldRecord) => boolean) {
    const follow = (task: NodeTask, milestone?: Milestone): void => {
      const sentAt = (task as Call)._order ?? (task as Run)._sentAt
      if (!task._isCurrent() || milestone === 'drop') {
        this._sent.delete(task)
        this._sweepSoon()
      } else if (sentAt && (task as Run)._node._options.holds && !this._sent.has(task))
        this._sent.set(task, sentAt)
    }
    this._runtime = runtime
    this._isShown = isShown
    runtime._events._on(TASK, follow)
    for (const node of runtime._nodes.values()) {
      if (isQueryNode(node)) for (const { _run: run } of node._handlesOf()) if (run) follow(run)
    }
  }

  _sweepSoon(): void {
    if (this._records.size) this._runtime._scheduler._defer(this._sweep)
  }

  private readonly _sweep = (): void => {
    // The map is in the order of sending.
    const [oldest = Infinity] = this._sent.values()
    for (const record of this._records) {
      const isNeeded = record._changedAt > oldest || !record._layers.every(hasSucceeded)
      if (record._holders.size) this._records.delete(record)
      else if (!isNeeded && !this._isShown(record)) {
        this._forgottenAt = Math.max(this._forgottenAt, record._alteredAt())
        if (record._node._letGo(record)) this._records.delete(record)
      }
    }
  }
}
