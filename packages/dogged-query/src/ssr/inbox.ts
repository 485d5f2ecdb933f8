import { isEqual } from '../platform/share.js'
import { isQueryNode } from '../query/query-node.js'
import { STALE_UNBOUND } from '../query/topics.js'
import type { StoreNode } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import type { SavedEntry } from '../store/saved-form.js'
import { BIND, RESET } from '../store/topics.js'
import { type Arrival, accept, hasPast } from './arrival.js'

/** How many of a key's hand-overs are told apart. Any from before those counts as taken in. */
const REMEMBERED = 16

/** A hand-over for a field that is not bound yet. */
interface Waiting {
  readonly _arrival: Arrival
  /** When a filter picked it to go stale, by the store's clock. */
  _staleAt?: number
}

/** Takes each handed-over value into a store once, when its field is bound, unless it is from before a logout. */
class Inbox {
  private readonly _runtime: Runtime
  /** For each field and key, the times of the values that have come, latest first. */
  private readonly _seen = new Map<string, number[]>()
  /** By field and key. */
  private readonly _waiting = new Map<string, Map<string, Waiting>>()
  /** The server's clock is at least this far ahead of ours, in ms. */
  private _lead = 0

  constructor(runtime: Runtime) {
    this._runtime = runtime
    runtime._events._on(RESET, () => this._waiting.clear())
    runtime._events._on(BIND, (node) => this._claim(node))
    runtime._events._on(STALE_UNBOUND, (picks, at) => {
      const picked = [...this._waiting].flatMap(([name, byKey]) =>
        [...byKey].filter(([key]) => picks(name, key)),
      )
      for (const [, waiting] of picked) waiting._staleAt = at
    })
  }

  /** `time` is by the server's clock. */
  _mayPredateLogout(time: number): boolean {
    const { _resetAt: resetAt } = this._runtime
    return resetAt >= 0 && (time > Date.now() || time - this._lead < Math.floor(resetAt))
  }

  /** `adoptedAt` for a value that came after the HTML, which therefore does not show it. */
  _deliver(name: string, saved: SavedEntry, adoptedAt?: number): void {
    const { _runtime: runtime } = this
    const { key, updatedAt } = saved
    const node = runtime._nodes.get(name)
    if (!this._isNew(`${name}\n${key}`, updatedAt) || (node && !isQueryNode(node))) return
    // A server that only renders has nothing to compare with, and must not read the clock.
    const entry = node?._cache._find(key)
    const isIdle =
      runtime._isServer &&
      runtime._resetAt < 0 &&
      !(entry ? hasPast(entry) : node?._staleAt || node?._resetAt)
    const now = isIdle ? Infinity : Date.now()
    this._lead = Math.max(this._lead, updatedAt - now)
    if (this._mayPredateLogout(updatedAt)) return
    const arrival = {
      _saved: saved,
      _adoptedAt: adoptedAt,
      _now: now,
      _madeAt: updatedAt - this._lead,
      _stamp: runtime._stampIdly(),
    }
    if (node) accept(node, arrival)
    else this._keep(name, arrival)
  }

  private _isNew(id: string, updatedAt: number): boolean {
    const times = this._seen.get(id) ?? []
    if (times.includes(updatedAt) || updatedAt < (times[REMEMBERED - 1] as number)) return false
    this._seen.set(id, [updatedAt, ...times].sort((left, right) => right - left).slice(0, REMEMBERED))
    return true
  }

  private _keep(name: string, arrival: Arrival): void {
    const { key, value, updatedAt } = arrival._saved
    const byKey = this._waiting.get(name) ?? new Map<string, Waiting>()
    const kept = byKey.get(key)
    // The one that came last looks older, so their order is in doubt.
    if (kept && kept._arrival._saved.updatedAt > updatedAt) kept._staleAt = arrival._stamp
    else {
      const hasReplaced = kept && (kept._arrival._hasReplaced || !isEqual(kept._arrival._saved.value, value))
      byKey.set(key, { _arrival: { ...arrival, _hasReplaced: hasReplaced }, _staleAt: kept?._staleAt })
    }
    this._waiting.set(name, byKey)
  }

  private _claim(node: StoreNode): void {
    const byKey = this._waiting.get(node._name)
    this._waiting.delete(node._name)
    if (!isQueryNode(node)) return
    for (const [key, { _arrival: arrival, _staleAt: staleAt }] of byKey ?? []) {
      if (staleAt) node._cache._get(key)._markStale(staleAt)
      accept(node, arrival)
    }
  }
}

export const inboxOf = (runtime: Runtime): Inbox => runtime._feature('inbox', () => new Inbox(runtime))
