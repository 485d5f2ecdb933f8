import type { Entry } from '../query/entry.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import type { Runtime } from '../store/runtime.js'
import type { SavedEntry } from '../store/saved-form.js'
import { Unclaimed } from '../store/unclaimed.js'
import { noteServed } from './served.js'

const HAND_OVER = 'hand-over'
/** How many of a key's hand-overs are told apart. Any from before those counts as taken in. */
const REMEMBERED = 16

/**
 * Takes handed-over values into a store. Their times are another machine's, so they say how fresh a value is and
 * which of two is likelier to be the later, but never that the other may be forgotten without a refetch.
 */
class Inbox {
  private readonly _runtime: Runtime
  /** For each field and key, the times of the values that have come, latest first. */
  private readonly _seen = new Map<string, number[]>()
  private readonly _unclaimed: Unclaimed
  /** The server's clock is at least this far ahead of ours, in ms. */
  private _lead = 0

  constructor(runtime: Runtime) {
    this._runtime = runtime
    this._unclaimed = new Unclaimed(runtime)
  }

  /** `isStreamed` for a value that came after the HTML, which therefore does not show it. */
  _deliver(name: string, saved: SavedEntry, isStreamed?: boolean): void {
    const id = `${name}\n${saved.key}`
    const { updatedAt } = saved
    const times = this._seen.get(id) ?? []
    if (times.includes(updatedAt) || updatedAt < (times[REMEMBERED - 1] as number)) return
    this._seen.set(id, [updatedAt, ...times].sort((left, right) => right - left).slice(0, REMEMBERED))
    this._unclaimed._whenBound(name, id, (node) => isQueryNode(node) && this._accept(node, saved, isStreamed))
  }

  private _accept(
    node: QueryNode,
    { key, value, updatedAt, ...extra }: SavedEntry,
    isStreamed?: boolean,
  ): void {
    const runtime = this._runtime
    const entry = node._cache._get(key)
    const changedAt = Math.max(entry._staleAt, entry._writtenAt, node._resetAt)
    // A server that only renders has nothing to compare with, and must not read the clock.
    const isIdle = runtime._isServer && !changedAt && runtime._resetAt < 0 && entry._source !== 'fetch'
    const now = isIdle ? Infinity : Date.now()
    this._lead = Math.max(this._lead, updatedAt - now)
    /** The latest that it can have been made, by our clock. */
    const madeAt = updatedAt - this._lead
    const isFromFuture = updatedAt > now
    const mayPredateLogout = runtime._resetAt >= 0 && (isFromFuture || madeAt < Math.floor(runtime._resetAt))
    if (!entry._handle) node._cache._release(entry)
    if (mayPredateLogout) return

    noteServed(entry, isStreamed ? undefined : { _value: value, _updatedAt: updatedAt, _extra: extra })
    const hasOwn = entry._hasRealValue()
    const overlapsWrite = entry._layers.some((layer) => layer._write._mayHaveLanded)
    const isOwnBetter = hasOwn && (overlapsWrite || this._looksOlder(entry, updatedAt))
    const isInDoubt =
      isOwnBetter ||
      overlapsWrite ||
      entry._handle?._run?._sentAt !== undefined ||
      (changedAt > 0 && now - changedAt < node._options.staleTime) ||
      (hasOwn && (entry._isEdited || (isFromFuture && entry._source !== HAND_OVER)))
    if (isOwnBetter) entry._markStale()
    else {
      node._receive(key, value, {
        _source: HAND_OVER,
        _began: Math.max(
          entry._began,
          isInDoubt || isFromFuture ? 0 : Math.min(madeAt, runtime._stampIdly()),
        ),
        _updatedAt: updatedAt,
        _isStale: isInDoubt,
        _extra: extra,
      })
    }
    // If the store's own value stays, a run that is under way will do as the refetch.
    if (isInDoubt && !(isOwnBetter && entry._handle?._run)) entry._handle?._restart()
  }

  private _looksOlder(entry: Entry, updatedAt: number): boolean {
    const lead = entry._source === HAND_OVER ? 0 : this._lead
    return updatedAt - lead <= (entry._updatedAt as number) || updatedAt - this._lead < entry._writtenAt
  }
}

export const inboxOf = (runtime: Runtime): Inbox => runtime._feature('inbox', () => new Inbox(runtime))
