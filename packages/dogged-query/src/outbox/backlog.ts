import type { Creations } from '../effect/creations.js'
import type { EffectNode } from '../effect/effect-node.js'
import type { Sleep } from '../store/sleep.js'
import type { CallRecord } from './format.js'
import { Lines } from './lines.js'
import type { StoredCall } from './stored-call.js'

/** Those that have no key yet come last, in the order in which they were made. */
function byKey({ _key: left }: StoredCall, { _key: right }: StoredCall): number {
  if (left === undefined || right === undefined) return Number(!left) - Number(!right)
  return left < right ? -1 : 1
}

/** An outbox's calls in the order of sending, as one store has them, and the rule for which goes next. */
export class Backlog {
  /** Who is signed in. It is `null` for nobody, and `undefined` between two owners. */
  _owner: string | null | undefined = null
  /** How many of the calls this page has made. */
  _madeHere = 0
  readonly _effects = new Map<string, EffectNode>()
  private readonly _self: string
  private readonly _creations: Creations
  private readonly _sleep: Sleep
  /** By idempotency key. */
  private _calls = new Map<string, StoredCall>()
  private readonly _bySubject = new Map<string, Set<StoredCall>>()

  constructor(self: string, creations: Creations, sleep: Sleep) {
    this._self = self
    this._creations = creations
    this._sleep = sleep
  }

  _all(): StoredCall[] {
    return [...this._calls.values()]
  }

  /** The present owner's calls. */
  *_own(): Generator<StoredCall> {
    for (const stored of this._calls.values()) if (this._isOwn(stored._record)) yield stored
  }

  _some(test: (stored: StoredCall) => unknown): boolean {
    for (const stored of this._own()) if (test(stored)) return true
    return false
  }

  _get(idempotencyKey: string): StoredCall | undefined {
    return this._calls.get(idempotencyKey)
  }

  _has(stored: StoredCall): boolean {
    return this._calls.get(stored._id) === stored
  }

  _isOwn({ owner }: CallRecord): boolean {
    return this._owner !== undefined && (owner === undefined || owner === this._owner)
  }

  /** Nothing for another owner's record. */
  _effectFor(record: CallRecord): EffectNode | undefined {
    return this._isOwn(record) ? this._effects.get(record.effect) : undefined
  }

  /** The present owner's calls that have this subject. */
  *_lineOf(subject: string | undefined): Generator<StoredCall> {
    if (subject === undefined) return
    for (const stored of this._bySubject.get(subject) ?? []) if (this._isOwn(stored._record)) yield stored
  }

  /** The line of any call that has this one's subject and owner, who may have left by now. Else it begins one. */
  _lineNameFor({ _subject: subject, _record: own }: StoredCall): string | undefined {
    if (subject === undefined) return
    for (const { _record: record } of this._bySubject.get(subject) ?? []) {
      if (record.line && record.owner === own.owner) return record.line
    }
    return own.idempotencyKey
  }

  _setOwner(owner: string | null | undefined): void {
    this._owner = owner
  }

  /** This tab has been frozen since it last saw the call's record, and so may have missed word of its end. */
  _hasSleptOn(stored: StoredCall): boolean {
    return this._sleep._lastAt > stored._seenAt
  }

  /** Puts it last. */
  _add(stored: StoredCall): void {
    this._calls.set(stored._id, stored)
    this._setSubject(stored, stored._subject)
    if (stored._record.maker === this._self) this._madeHere++
  }

  _sort(): void {
    const sorted = this._all().sort(byKey)
    this._calls = new Map(sorted.map((stored) => [stored._id, stored]))
  }

  _remove(stored: StoredCall): void {
    this._calls.delete(stored._id)
    this._leaveLine(stored)
    if (stored._record.maker === this._self) this._madeHere--
  }

  _setSubject(stored: StoredCall, subject: string | undefined): void {
    if (subject !== stored._subject) this._leaveLine(stored)
    stored._setSubject(subject)
    if (subject !== undefined)
      this._bySubject.set(subject, (this._bySubject.get(subject) ?? new Set()).add(stored))
  }

  /** The first call that is neither parked, delayed nor passed over, and that waits for no other. */
  _next(isPassedOver: (stored: StoredCall) => boolean): StoredCall | undefined {
    const waiting = new Lines()
    for (const stored of this._own()) {
      if (stored._cause) continue
      // It may be the next to go, so nothing overtakes it.
      if (stored._isOver || stored._place === 'storing' || stored._place === 'missing') return
      const earlier = waiting._aheadOf(stored)
      const lacksId = stored._needs.some((id) => this._creations._get(id)?._savedId === undefined)
      if (!stored._call?._due && !lacksId && !stored._waitsBehind(earlier) && !isPassedOver(stored))
        return stored
      waiting._add(stored)
    }
  }

  private _leaveLine(stored: StoredCall): void {
    const { _subject: subject } = stored
    if (subject === undefined) return
    const line = this._bySubject.get(subject)
    if (line?.delete(stored) && !line.size) this._bySubject.delete(subject)
  }
}
