import { sameItems } from '../platform/compare.js'
import type { Slot } from '../query/slot.js'
import type { Task } from '../store/world.js'
import type { Reads } from './track.js'
import type { View } from './view.js'

export type Slots = (Slot | undefined)[]

/** One hook, for as long as its component lives: what it holds, what it observes and which fields it has read. */
export class Reader {
  _names: string[] = []
  /** What is on screen. */
  _views: View[] = []
  _slots: Slots = []
  _reads: Reads = []
  /** The snapshot function of the render that is on screen. */
  _committed: unknown = undefined
  /** Set while React is subscribed. */
  _onChange: Task | undefined = undefined
  readonly _suspends: boolean | undefined

  readonly _observer = (): void => (this._onChange ? this._onChange() : this._follow([], []))

  constructor(suspends: boolean | undefined) {
    this._suspends = suspends
  }

  _follow(slots: Slots, reads: Reads): void {
    if (!sameItems(slots, this._slots)) {
      for (const slot of slots) slot?._retain()
      for (const slot of this._slots) slot?._release()
      this._slots = slots
    }
    if (!sameItems(reads, this._reads)) {
      for (const observers of this._reads) observers.delete(this._observer)
      for (const observers of reads) observers.add(this._observer)
      // A copy has no spare room, which counts over thousands of rows.
      this._reads = reads.slice()
    }
  }
}
