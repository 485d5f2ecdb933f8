import { Ledger } from '../ledger/ledger.js'
import { type Reading, SLACK } from '../ledger/reading.js'
import { isEqual } from '../platform/share.js'
import type { Entry } from '../query/entry.js'
import { matchingInputs } from '../query/fingerprint.js'
import { isQueryNode } from '../query/query-node.js'
import { receive } from '../query/receive.js'
import { savedReading } from '../query/saved-entries.js'
import { idleNow } from '../store/clock.js'
import type { Runtime } from '../store/runtime.js'
import type { SavedEntry } from '../store/saved-form.js'
import { RESET } from '../store/topics.js'
import { noteServed } from './served.js'

/** How many of a key's hand-overs are told apart. Any from before those counts as taken in. */
const REMEMBERED = 16

/** A saved entry as it is handed over. `inputs` stands for the upstream values that it goes with. */
export type HandedEntry = SavedEntry & { inputs?: number }

/** Makes a reading of each handed-over value, once, unless it is from before a logout. */
class Inbox {
  private readonly _runtime: Runtime
  /** For each field and key, the dates of the values that have come, latest first. */
  private readonly _seen = new Map<string, number[]>()

  constructor(runtime: Runtime) {
    this._runtime = runtime
    runtime._events._on(RESET, (cause) => cause === 'owner' && this._seen.clear())
  }

  /** `date` is by the server's clock. */
  _mayPredateLogout(date: number): boolean {
    const { _resetAt: resetAt, _clock: clock } = this._runtime
    if (resetAt < 0) return false
    const age = Date.now() - date
    return age < 0 || clock._tick() - age < Math.floor(resetAt)
  }

  /** `adoptedAt` for a value that came after the HTML, which therefore does not show it. Its load had begun by then. */
  _deliver(name: string, handed: HandedEntry, adoptedAt?: number): void {
    const { _runtime: runtime } = this
    const { key, updatedAt } = handed
    if (this._mayPredateLogout(updatedAt) || !this._isNew(`${name}\n${key}`, updatedAt)) return
    const reading = this._readingOf(handed, adoptedAt)
    const node = runtime._nodes.get(name)
    const run = node && isQueryNode(node) ? node._cache._find(key)?._handle?._run : undefined
    const known = new Ledger()
    known._merge(run && adoptedAt !== undefined ? run._withEdits(reading) : reading)
    const beforeEntry = (entry: Entry): void => {
      noteServed(entry, adoptedAt === undefined ? reading : undefined)
      // A clock that is this far ahead says nothing of the value's age, so it may be the older of the two.
      const isUndated = entry._hasRealValue() && updatedAt - SLACK > reading._to
      if (isUndated && !isEqual(entry._value, reading._value)) entry._raise(reading._to)
    }
    receive(runtime, name, key, known, beforeEntry)
  }

  /** Its date is another machine's, so it is a read with a wide window, which ends as it arrives. */
  private _readingOf({ inputs, ...saved }: HandedEntry, adoptedAt = Infinity): Reading {
    const { _clock: clock, _isServer: isServer } = this._runtime
    const isRendering = isServer && !clock._isRunning
    const now = idleNow(isRendering)
    const arrivedAt = isRendering ? clock._tick(now) : clock._tick()
    const reading = savedReading(saved, 'hand-over', arrivedAt, now - saved.updatedAt)
    const from = Math.min(reading._from, Math.max(adoptedAt - SLACK, Number.MIN_VALUE))
    return { ...reading, _from: from, _to: arrivedAt, _inputs: matchingInputs(inputs) }
  }

  private _isNew(id: string, updatedAt: number): boolean {
    const dates = this._seen.get(id) ?? []
    if (dates.includes(updatedAt) || updatedAt < (dates[REMEMBERED - 1] ?? -Infinity)) return false
    this._seen.set(id, [updatedAt, ...dates].sort((left, right) => right - left).slice(0, REMEMBERED))
    return true
  }
}

export const inboxOf = (runtime: Runtime): Inbox => runtime._feature('inbox', () => new Inbox(runtime))
