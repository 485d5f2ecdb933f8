import { isEqual } from '../platform/share.js'
import type { Entry } from '../query/entry.js'
import type { QueryNode } from '../query/query-node.js'
import type { SavedEntry } from '../store/saved-form.js'
import { derivedValuesOf, HAND_OVER } from './derived.js'
import { noteServed } from './served.js'

/** A handed-over value, with what was known of its time when it came. */
export interface Arrival {
  readonly _saved: SavedEntry
  /** For one that came after the HTML: when its load was adopted, by the store's clock. That had begun by then. */
  readonly _adoptedAt: number | undefined
  /** When it came, in epoch ms. `Infinity` on a server that has not read the clock. */
  readonly _now: number
  /** The latest that it can have been made, in epoch ms by our clock. */
  readonly _madeAt: number
  /** When it came, by the store's clock. */
  readonly _stamp: number
  /** It took the place of another value while its field was not bound. */
  readonly _hasReplaced?: boolean
}

/** When something last happened in this store that a hand-over may or may not have. */
const lastChangeOf = ({ _node: node, _staleAt, _writtenAt }: Entry): number =>
  Math.max(_staleAt, _writtenAt, node._cache._forgottenAt, node._resetAt, node._runtime._resetAt)

const hasOwnValue = (entry: Entry): boolean => entry._hasRealValue() && entry._source !== HAND_OVER

/** Whether a hand-over for this entry has anything to be compared with. */
export const hasPast = (entry: Entry): boolean => lastChangeOf(entry) > 0 || hasOwnValue(entry)

function looksOlder(entry: Entry, { _saved: saved, _madeAt: madeAt }: Arrival): boolean {
  const comparable = entry._source === HAND_OVER ? saved.updatedAt : madeAt
  // From a clock that is ahead, any hand-over looks newer than a write.
  const mayLackWrite = madeAt <= entry._writtenAt || (entry._writtenAt > 0 && madeAt < saved.updatedAt)
  return mayLackWrite || comparable <= (entry._updatedAt as number)
}

/** For a value that looks older than the hand-over: whether it may be the later one for all that. */
function mayBeLater(entry: Entry, { _saved: saved, _now: now }: Arrival): boolean {
  const isRecent = (time: number): boolean => now - time < entry._node._options.staleTime
  if (entry._editedAt || !entry._hasWholeValue()) return true
  if (!hasOwnValue(entry)) return false
  if (saved.updatedAt > now) return true
  // A fresh value and a stale one are too far apart for clocks to be likely to mislead.
  const isClose = entry._source !== 'app' && isRecent(entry._updatedAt as number)
  return entry._source !== 'storage' && (isClose || !isRecent(saved.updatedAt))
}

function mayPredateChange(entry: Entry, arrival: Arrival): boolean {
  const { _saved: saved, _now: now, _adoptedAt: adoptedAt } = arrival
  const run = entry._handle?._run
  // A streamed value has been given the edits that were made during the run.
  const editedAt = run && adoptedAt !== undefined ? run._editedBefore : entry._editedAt
  const madeAt = Math.min(arrival._madeAt, adoptedAt ?? Infinity)
  const changedAt = Math.max(lastChangeOf(entry), editedAt)
  if (changedAt <= 0) return false
  const isUnanswered = saved.updatedAt > now && Math.max(entry._staleAt, editedAt) > entry._began
  return changedAt >= madeAt || now - changedAt < entry._node._options.staleTime || isUnanswered
}

/** The last hand-over may have replaced a later value, and this one is no surer to be later than that. */
const inheritsDoubt = (entry: Entry, { _saved: saved, _now: now, _madeAt: madeAt }: Arrival): boolean =>
  entry._source === HAND_OVER && entry._isStale && (saved.updatedAt > now || madeAt <= entry._began)

/**
 * Shows the likelier later of a hand-over and the present value. Its time is another machine's, so unless that is
 * beyond doubt, the query refetches.
 */
export function accept(node: QueryNode, arrival: Arrival): void {
  const { key, value, updatedAt, ...extra } = arrival._saved
  const entry = node._cache._get(key)
  const { _handle: handle } = entry
  if (!handle) node._cache._release(entry)
  const isStreamed = arrival._adoptedAt !== undefined
  noteServed(entry, isStreamed ? undefined : { _value: value, _updatedAt: updatedAt, _extra: extra })

  const overlapsWrite = entry._layers.some((layer) => layer._write._mayHaveLanded)
  const isInFlight = handle?._run?._sentAt !== undefined
  const differs = entry._hasValue() && !isEqual(entry._value, value)
  if (entry._hasRealValue() && (overlapsWrite || looksOlder(entry, arrival))) {
    if (!differs) return
    entry._markStale()
    // A run that has yet to ask will do as the refetch, and so will one that only waits for news.
    if (!handle?._run || (isInFlight && !handle._isQuiet())) handle?._restart()
    return
  }

  const isInDoubt =
    overlapsWrite ||
    isInFlight ||
    inheritsDoubt(entry, arrival) ||
    mayPredateChange(entry, arrival) ||
    (differs && entry._source !== 'seed' && mayBeLater(entry, arrival))
  const began = updatedAt > arrival._now ? 0 : Math.min(arrival._madeAt, arrival._stamp)
  node._receive(key, value, {
    _source: HAND_OVER,
    _began: Math.max(entry._began, isInDoubt ? entry._editedAt : began),
    _asOf: began,
    _updatedAt: updatedAt,
    _isStale: isInDoubt,
    _hasOlderParts: isInDoubt,
    _extra: extra,
  })
  const derivedValues = derivedValuesOf(node._runtime)
  if (differs || arrival._hasReplaced) derivedValues._noteReplaced(entry, updatedAt)
  if (isInDoubt) handle?._restart()
  else if (node._spec._deps) derivedValues._noteArrival(entry)
}
