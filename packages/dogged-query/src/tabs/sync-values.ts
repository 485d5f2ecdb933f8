import { isEqual } from '../platform/share.js'
import { isOfPresentKey } from '../query/dependencies.js'
import { NO_KEY } from '../query/dependency-reader.js'
import type { Entry, Origin } from '../query/entry.js'
import type { QueryHandle } from '../query/handle.js'
import { isInDoubt } from '../query/layer.js'
import type { QueryNode } from '../query/query-node.js'
import { HOLDS_DOUBT } from '../records/topics.js'
import type { SavedEntry } from '../store/saved-form.js'

/** Of two values for one key, every tab keeps the one with the greater version: a stamp, then the tab that gave it. */
type Version = [stamp: number, tab: number]

/** Tabs on different releases may meet here, so these names are never shortened. */
export interface SyncedValue {
  type: 'value'
  field: string
  entry: SavedEntry
  version: Version
  began: number
  editedAt: number | undefined
  /** Set on a hand-over: when it came. */
  handedAt?: number | undefined
  isStale: boolean
  /** Set if some records in it are as they were before a write that may have succeeded: when that was called. */
  recordsAsOf: number | undefined
  /** The stamp of the latest upstream value that it goes with. */
  inputsAt: number
  /** It is just as a poll or a stream gave it. */
  isLive: boolean
}

const LEAST_STEP = 0.001

const hasInputs = (node: QueryNode): boolean =>
  node._dependencies._upstream.every((handle) => handle._entry._hasValue())

/** The nodes, each after those that it depends on, since a value is taken only with its upstream values. */
export function upstreamFirst(nodes: QueryNode[]): QueryNode[] {
  const left = new Set(nodes)
  const take = (node: QueryNode): QueryNode[] =>
    left.delete(node) ? [...node._dependencies._upstream.flatMap((handle) => take(handle._node)), node] : []
  return nodes.flatMap(take)
}

/** The values that one tab gives to the others and takes from them. */
export class SyncedValues {
  private readonly _tab = Math.random()
  private readonly _versions = new WeakMap<Entry, Version>()
  private readonly _editedAt = new WeakMap<Entry, number | undefined>()
  /** When each entry was last handed a value, which was made at any time before that. */
  private readonly _handedAt = new WeakMap<Entry, number>()
  /** Values that came before their upstream values, each with the stamp of the latest that it goes with. */
  private readonly _early = new Map<Entry, number>()
  /** Values that may or may not hold a write of this tab's, until that has settled. */
  private readonly _held = new Map<Entry, SyncedValue>()
  private _storeResetAt = 0

  /** This tab is about to write `entry`. Says whether that is news to the others. */
  _noteWrite(entry: Entry, { _began: began, _source: source, _isStale: isStale }: Origin): boolean {
    const now = entry._node._runtime._clock._tick()
    const at = began ?? now
    if (source === 'hand-over') this._handedAt.set(entry, now)
    // It may be older than what they have, and this tab's refetch will tell.
    if (source === 'hand-over' && isStale) return false
    this._versions.set(entry, [Math.max(at, this._versionOf(entry)[0] + LEAST_STEP), this._tab])
    this._editedAt.set(entry, began === undefined ? at : undefined)
    return true
  }

  _describe(entry: Entry): SyncedValue | undefined {
    const saved = entry._node._cache._find(entry._key) === entry && entry._toSaved()
    if (!saved) return
    const { _node: node, _isStale: isStale } = entry
    // A hand-over is about to go stale if an upstream value is. Under another key, that cannot be told.
    const isDoubtful = (above: QueryHandle): boolean => above._entry._isStale || !isOfPresentKey(entry)
    if (entry._source === 'hand-over' && node._dependencies._upstream.some(isDoubtful)) return
    // The app sets a value beneath its pending changes, which another tab may already know to have succeeded.
    const lacked = entry._source === 'app' ? entry._layers.find(isInDoubt) : undefined
    const began = Math.min(entry._began, lacked?._write._order ?? Infinity)
    return {
      type: 'value',
      field: node._name,
      entry: saved,
      version: this._versionOf(entry),
      began,
      editedAt: this._editedAt.get(entry) ?? (lacked && entry._began),
      handedAt: entry._source === 'hand-over' ? this._handedAt.get(entry) : undefined,
      isStale,
      recordsAsOf: node._runtime._events._pipe(HOLDS_DOUBT, undefined, entry) as number | undefined,
      inputsAt: this._inputsAt(entry),
      isLive: !!entry._handle?._run?._policy._isHeldOpen && !entry._editedAt && entry._source !== 'app',
    }
  }

  _take(node: QueryNode, synced: SyncedValue): void {
    const { entry: saved, version, began, editedAt, recordsAsOf } = synced
    const { key, value, updatedAt, ...extra } = saved
    // The query's own `reset()` asks for a new value.
    const isReset = node._resetAt > Math.max(began, this._storeResetAt)
    const known = node._cache._find(key)
    if (isReset && (!known?._hasRealValue() || known._source === 'storage')) return
    const entry = node._cache._get(key)
    const [stamp, tab] = this._versionOf(entry)
    node._runtime._clock._tick(version[0])
    if ((version[0] - stamp || version[1] - tab) <= 0) {
      // The later change is an edit of an older value than this one.
      if (this._editedAt.get(entry) && began > entry._began) entry._invalidate(stamp)
      return
    }
    const handle = entry._handle
    const isLive = handle?._run?._policy._isHeldOpen
    // This tab's own source tells it the same, and perhaps more already.
    if (isLive && synced.isLive && entry._hasRealValue()) return
    if ((entry._hasValue() || isLive) && entry._layers.some(isInDoubt)) {
      const [heldStamp = 0] = this._held.get(entry)?.version ?? []
      if (version[0] >= heldStamp) this._held.set(entry, synced)
      return
    }
    // It may lack this tab's write, so only the server can say what is right.
    if (began < entry._writtenAt) return void entry._invalidate(Math.max(entry._writtenAt, version[0]))
    // It follows from other upstream values than this tab has.
    const inputsAt = this._inputsAt(entry)
    if (handle && (synced.inputsAt < inputsAt || (synced.inputsAt > inputsAt && hasInputs(node)))) return
    const run = isLive ? undefined : handle?._run
    const isUnordered = this._mayBeOlder(entry, synced)
    // An edit of an older value, or an edit or a hand-over that a reply on its way would undo.
    const isBehind =
      isUnordered ||
      (!!editedAt && (began < entry._began || (run?._sentAt as number) < editedAt)) ||
      (run?._sentAt as number) < (synced.handedAt as number)
    const isStale = synced.isStale || isBehind || entry._layers.some(isInDoubt)
    this._versions.set(entry, version)
    this._editedAt.set(entry, editedAt)
    if (synced.handedAt) this._handedAt.set(entry, synced.handedAt)
    node._receive(key, value, {
      _source: 'tab',
      _began: Math.max(began, entry._began),
      _updatedAt: updatedAt,
      _isStale: isStale,
      _asOf: recordsAsOf && Math.min(began, recordsAsOf),
      _hasOlderParts: isStale || !!recordsAsOf,
      _extra: extra,
    })
    if (entry._layers.some(isInDoubt)) entry._markOverlapped()
    if (isBehind && !handle?._loader._isDue?.()) handle?._restart()
    else if (isStale) handle?._refresh()
    else if (!editedAt) handle?._settleWithoutFetching()
    if (handle && node._dependencies._lacksInput) this._early.set(entry, synced.inputsAt)
    this._matchEarly()
    // A field that has only just been bound has yet to learn what it depends on.
    if (node._key === NO_KEY && node._spec._deps) {
      node._runtime._scheduler._defer(() => {
        if (isOfPresentKey(entry)) this._early.set(entry, synced.inputsAt)
        this._matchEarly()
      })
    }
  }

  /** A write has ended. */
  _takeHeld(): void {
    const held = [...this._held]
    this._held.clear()
    for (const [entry, synced] of held) this._take(entry._node, synced)
  }

  /** The whole store has been reset, by `at`. */
  _noteReset(at: number): void {
    this._storeResetAt = at
    this._held.clear()
    this._early.clear()
  }

  /** Versions say nothing of a value that was handed over or restored. */
  private _mayBeOlder(entry: Entry, { entry: saved, began }: SyncedValue): boolean {
    const isSame = (): boolean => isEqual(saved.value, entry._value)
    if (began < (this._handedAt.get(entry) as number)) return entry._source !== 'hand-over' || !isSame()
    return entry._source === 'storage' && saved.updatedAt < (entry._updatedAt as number) && !isSame()
  }

  /** Those whose upstream values have come now are stale, unless they go with them. */
  private _matchEarly(): void {
    for (const [entry, inputsAt] of this._early) {
      if (!hasInputs(entry._node)) continue
      this._early.delete(entry)
      if (inputsAt < this._inputsAt(entry)) entry._invalidate(entry._node._runtime._clock._tick())
    }
  }

  private _inputsAt({ _node: node }: Entry): number {
    // A hand-over in doubt is this tab's alone, and so is whatever follows from it.
    const stampOf = (entry: Entry): number | undefined =>
      entry._source === 'hand-over' && entry._isStale ? this._handedAt.get(entry) : undefined
    return Math.max(
      ...node._dependencies._upstream.map(({ _entry: above }) => stampOf(above) ?? this._versionOf(above)[0]),
    )
  }

  private _versionOf(entry: Entry): Version {
    // What was restored is no later than anything that an open tab has.
    return (
      this._versions.get(entry) ?? [
        entry._source === 'storage' || !entry._hasRealValue() ? -1 : entry._began,
        0,
      ]
    )
  }
}
