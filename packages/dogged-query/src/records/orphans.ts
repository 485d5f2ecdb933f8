import { unfinishedTasks } from '../events/unfinished-tasks.js'
import type { Runtime } from '../store/runtime.js'
import { type NodeTask, TASK } from '../store/topics.js'
import type { HeldRecord } from './record.js'

/** Forgets the records that no value holds, once no write or older request could still need them. */
export class Orphans {
  private readonly _runtime: Runtime
  private readonly _records = new Set<HeldRecord>()
  /** When each unfinished task started, oldest first. */
  private readonly _started = new Map<NodeTask, number>()

  constructor(runtime: Runtime) {
    this._runtime = runtime
    for (const task of unfinishedTasks(runtime)) if (task._hasStarted) this._started.set(task, 0)
    runtime._events._on(TASK, (task, milestone) => {
      if (milestone === 'start') this._started.set(task, runtime._clock._tick())
      else if (!task._isCurrent() && this._started.delete(task) && this._records.size) this._sweepSoon()
    })
  }

  /** For a record that has only been looked at, which a render may do: it waits for the next sweep. */
  _add(record: HeldRecord): void {
    this._records.add(record)
  }

  _consider(record: HeldRecord): void {
    if (record._holders.size) return
    this._add(record)
    this._sweepSoon()
  }

  private _sweepSoon(): void {
    this._runtime._scheduler._defer(this._sweep)
  }

  private readonly _sweep = (): void => {
    const [oldest = Infinity] = this._started.values()
    for (const record of this._records) {
      if (record._holders.size) this._records.delete(record)
      else if (!record._layers.length && record._changedAt <= oldest && record._node._letGo(record)) {
        this._records.delete(record)
      }
    }
  }
}
