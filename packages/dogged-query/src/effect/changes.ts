import { hasEnded, isSent, mayApply, type Patch, type Write } from '../ledger/patch.js'
import { guarded, keepingOnThrow } from '../platform/errors.js'
import { Entry } from '../query/entry.js'
import type { FamilyNode } from '../query/family-node.js'
import type { QueryHandle } from '../query/handle.js'
import { savedIdOf } from '../query/ids.js'
import { encodeKey } from '../query/key.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import type { AnyState, Owner } from '../store/node.js'
import type { EffectNode } from './effect-node.js'
import { expectedResultsOf } from './expected-results.js'
import { mapParts } from './map-parts.js'
import { type Patchable, patchContext, type Target, type Update } from './patch.js'

/** By field, the key of its dependencies. It is plain data, for a stored call. */
export type Keys = Record<string, string>

/** Each string in an encoded key. */
const STRINGS = /"(?:[^"\\]|\\.)*"/g

/** Whether a patch shows in an entry's value. Only another kind of target itself can tell. */
const isLaid = (target: Target, patch: Patch): boolean | undefined =>
  target instanceof Entry ? !target._base || mayApply(target._base, patch) : undefined

/** One call as the ledgers know it: its window, and its patch on each thing that it changes. */
export class Changes implements Write {
  readonly _id: string
  _order: number
  _from = Infinity
  _to = Infinity
  _hasFailed = false
  _isReporting = false
  /** The keys that it began under, for the fields that it has patched. Its changes show under those and no others. */
  _keys: Keys = {}
  readonly _patches = new Map<Target, Patch>()
  private readonly _node: EffectNode
  /** For `populate`: the state that it began with, and the key of every field then. */
  private _beginning: [state: AnyState, keys: Keys] | undefined
  /** Each ends a patch of a whole family, and is given the stamp of a write that may have been applied. */
  private readonly _familyEnds: ((appliedAt?: number) => void)[] = []

  constructor(node: EffectNode, id: string, order: number) {
    this._node = node
    this._id = id
    this._order = order
  }

  /** For a call that the app has just made. */
  _noteBeginning(): void {
    const { _runtime: runtime } = this._node
    expectedResultsOf(runtime)._expect(this)
    const nodes = [...runtime._nodes.values()].filter(isQueryNode)
    this._beginning = [runtime._state(), Object.fromEntries(nodes.map((node) => [node._name, node._key]))]
  }

  /** Lays the patches of `optimistic`. `keys` are those of a call that was made earlier or elsewhere. */
  _show(input: unknown, keys: Keys = this._keys, pair?: [id: string, savedId: unknown]): void {
    const { _node: node } = this
    this._keys = { ...keys }
    const keyOf = (query: QueryNode): string => (this._keys[query._name] ??= query._key)
    const swap = (part: unknown): unknown => (pair && part === pair[0] ? pair[1] : part)
    // The parts that were there before are not the updater's, and a list may have many.
    const swapping =
      (update: Update): Update =>
      (value, key) =>
        mapParts(update(value, key), swap, new Set(Object.values(value ?? {})))
    const context = patchContext(node, node._runtime._state(), (subject, update, initial) =>
      this._patch(subject, pair ? swapping(update) : update, pair ? mapParts(initial, swap) : initial, keyOf),
    )
    guarded(() => node._options.optimistic?.(input, context))
    this._review('patch')
  }

  /** Lays them again for another input. With `pair`, the first id in what they make gives way to the second. */
  _showAgain(input: unknown, pair?: [id: string, savedId: unknown]): void {
    const laid = [...this._patches]
    for (const end of this._familyEnds.splice(0)) end()
    for (const [target, patch] of laid) target._lift(patch)
    this._patches.clear()
    this._show(input, this._keys, pair)
    for (const [target] of laid) if (!this._patches.has(target)) target._review('unpatch')
  }

  /** Says that it cannot have been sent before `from`, which is `Infinity` while it is known to be unsent. */
  _setFrom(from: number): void {
    Changes._setFromAll([[this, from]])
  }

  /** The same for many, whose targets are each worked out once. */
  static _setFromAll(moves: [Changes, from: number][]): void {
    const targets = new Set<Target>()
    const shifted = new Set<Target>()
    for (const [changes, from] of moves) {
      const { _from: before, _patches: patches } = changes
      // No reading reaches as far as the present, so a window that opens now changes no answer.
      const isNews = Math.min(from, before) < changes._node._runtime._clock._last()
      const applied =
        isNews && from !== before
          ? [...patches].map(([target, patch]) => [target, patch, isLaid(target, patch)] as const)
          : []
      changes._from = from
      for (const [target, patch, wasLaid] of applied) {
        targets.add(target)
        if (wasLaid === undefined || wasLaid !== isLaid(target, patch)) shifted.add(target)
      }
    }
    for (const target of shifted) target._reconsider()
    for (const target of targets) target._review('patch')
  }

  /** The server has turned an attempt away. What follows from that shows once it is known whether another is made. */
  _takeBackAttempt(from: number): void {
    this._from = from
    for (const target of this._patches.keys()) target._reconsider()
  }

  /** Only the server can say what has become of its targets by `at`. */
  _doubt(at: number): void {
    for (const target of this._patches.keys()) target._raise(at)
  }

  _noteFailure(): void {
    this._hasFailed = true
    this._review('patch')
  }

  /** The server answered at `at`. The patches of `populate` take the place of the optimistic ones. */
  _succeed(result: unknown, input: unknown, at: number): void {
    if (!isSent(this)) this._setFrom(Math.min(this._order, at))
    this._to = at
    this._isReporting = true
    if (this._node._options.populate && !this._populate(result, input)) this._doubt(at)
    for (const end of this._familyEnds.splice(0)) end(at)
    for (const [target, patch] of this._patches) target._confirm(patch)
  }

  /** Once the callbacks of a success have run, its changes become part of the values. */
  _finish(): void {
    this._isReporting = false
    for (const [target, patch] of this._patches) {
      target._outlive?.(patch)
      target._publish('confirm')
    }
    this._patches.clear()
    this._expectNoResult()
  }

  /**
   * Takes the patches of writes that have failed or are withdrawn off their targets, each of which is worked out once.
   * With `at` they have ended, and the targets of those that may have been applied go stale.
   */
  static _undoAll(all: readonly Changes[], at?: number): void {
    const targets = new Set<Target>()
    const doubted = new Set<Target>()
    for (const changes of all) {
      const lostAt = isSent(changes) ? at : undefined
      if (lostAt) changes._to = lostAt
      for (const end of changes._familyEnds.splice(0)) end(lostAt)
      for (const [target, patch] of changes._patches) {
        target._lift(patch)
        targets.add(target)
        if (!lostAt) continue
        target._raise(lostAt)
        target._outlive?.(patch)
        doubted.add(target)
      }
      changes._patches.clear()
    }
    for (const target of targets) doubted.has(target) ? target._publish('unpatch') : target._review('unpatch')
    for (const changes of all) changes._expectNoResult()
  }

  _review(label: string): void {
    for (const target of this._patches.keys()) target._review(label)
  }

  /** Lays `update` after this write's other changes to `target`, or with `isResult`, in place of its optimistic ones. */
  _lay(target: Target, update: Update, more?: Partial<Patch>): void {
    const last = this._patches.get(target)
    const kept = last?._isResult === more?._isResult ? last : undefined
    const results = expectedResultsOf(this._node._runtime)
    const apply = keepingOnThrow(update)
    const patch: Patch = {
      _write: this,
      _turn: last?._turn ?? this._patches.size,
      _update: kept ? (value) => apply(kept._update(value)) : apply,
      _isRepeatable: more?._isRepeatable || this._node._options.repeatable,
      _isResult: more?._isResult,
      _mayFold: more?._isResult ? () => results._isTurnOf(this, target) : undefined,
      _initial: kept?._initial ?? more?._initial,
    }
    this._put(target, patch)
  }

  _move(from: Target, to: Target): void {
    const patch = this._patches.get(from)
    if (!patch || hasEnded(this)) return
    this._patches.delete(from)
    this._put(to, patch)
    to._review('patch')
  }

  private _put(target: Target, patch: Patch): void {
    const last = this._patches.get(target)
    if (last) target._lift(last)
    this._patches.set(target, patch)
    target._lay(patch)
  }

  private _expectNoResult(): void {
    expectedResultsOf(this._node._runtime)._noteEnd(this)
  }

  /** Says whether the result is in the cache. */
  private _populate(result: unknown, input: unknown): boolean | undefined {
    if (!this._beginning || result === undefined) return false
    const { _node: node } = this
    const [state, keys] = this._beginning
    // A field that was bound later has had one key all along only if it has no dependencies.
    const keyOf = (query: QueryNode): string | undefined =>
      keys[query._name] ?? this._keys[query._name] ?? (query._spec._deps ? undefined : query._key)
    const context = patchContext(node, state, (subject, update, initial) =>
      this._patch(subject, update, initial, keyOf, true),
    )
    return guarded(() => {
      node._options.populate?.(result, input, context)
      return true
    })
  }

  private _patch(
    subject: Owner,
    update: Update,
    initial: unknown,
    keyOf: (query: QueryNode) => string | undefined,
    isResult?: true,
  ): void {
    const more = { _initial: initial, _isResult: isResult }
    if ('_target' in subject) {
      this._lay((subject as Patchable)._target(), update, more)
      return
    }
    const handle = subject._kind === 'query' ? (subject as QueryHandle) : undefined
    const query = handle?._node ?? (subject as unknown as QueryNode)
    const withSavedId = (text: string): string =>
      encodeKey(savedIdOf(query._runtime, JSON.parse(text)), query._name)
    const depsKey = keyOf(query)?.replace(STRINGS, withSavedId)
    if (depsKey === undefined) subject._invalidate?.(this._to)
    else if (!handle) this._patchFamily(query as FamilyNode, depsKey, update, more)
    else {
      const entry = query._cache._obtain(depsKey + handle._id)
      this._lay(entry, update, { ...more, _isRepeatable: handle._loader._neverWaits })
    }
  }

  /** Patches every entry under one key of the dependencies, and those that are made while the call is pending. */
  private _patchFamily(family: FamilyNode, depsKey: string, update: Update, more: Partial<Patch>): void {
    const stop = family._followEntries(depsKey, (entry, readKey, isNew) => {
      this._lay(entry, (value) => update(value, readKey()), more)
      if (isNew) entry._review('patch')
    })
    this._familyEnds.push((appliedAt) => {
      stop()
      if (appliedAt) family._cache._raiseFloor(appliedAt)
    })
  }
}
