import type { Creations } from '../effect/creations.js'
import type { ParkedCall } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { sameItems } from '../platform/compare.js'
import { abortError, ignorable } from '../platform/errors.js'
import { fromWire } from '../platform/wire-error.js'
import type { Backlog } from './backlog.js'
import { unpackInput } from './input.js'
import { Lines } from './lines.js'
import type { Cause, StoredCall } from './stored-call.js'

/** What the app's decisions on parked calls need of their queue. */
export interface ParkingHost {
  _unpark(stored: StoredCall): void
  _cancel(calls: StoredCall[]): void
}

/**
 * Says which calls are parked, and lists them for the app. Only a call's own failure is stored. That another is parked
 * with it is worked out by each tab, so one change of one note parks or frees them all.
 */
export class Parking {
  private readonly _host: ParkingHost
  private readonly _backlog: Backlog
  private readonly _creations: Creations
  /** For each call that has failed itself: when it did, and the cause that was made of that. */
  private readonly _failures = new WeakMap<StoredCall, [at: number, cause: Cause]>()
  private readonly _views = new WeakMap<StoredCall, ParkedCall<unknown>>()
  /** Each effect's `parked`: the same list until it changes. */
  private readonly _lists = new Map<EffectNode, ParkedCall<unknown>[]>()

  constructor(host: ParkingHost, backlog: Backlog, creations: Creations) {
    this._host = host
    this._backlog = backlog
    this._creations = creations
  }

  /** Why the call is parked by its own note, if it is. The tab that sent it gives the `error` as it was thrown. */
  _failureOf(stored: StoredCall, error?: Error): Cause | undefined {
    const { parked } = stored._note
    if (!parked) return
    const [at, known] = this._failures.get(stored) ?? []
    if (at === parked.at) return known
    const cause: Cause = {
      _error: error ?? fromWire(parked.error),
      _reporters: parked.reporters,
      _retry: () => this._host._unpark(stored),
    }
    this._failures.set(stored, [parked.at, cause])
    return cause
  }

  /** Why an id that the call needs is not coming, if so. */
  _lackOf(stored: StoredCall): Cause | undefined {
    for (const id of stored._needs) {
      const creation = this._creations._get(id)
      if (creation?._failure) return creation._failure
      if (creation) continue
      const message = `"${stored._record.effect}" needs the id "${id}", but the call that was to create it has gone`
      return stored._cause?._error.message === message ? stored._cause : { _error: new Error(message) }
    }
  }

  /** Gives each of the present owner's calls its cause, in order, and tells `onCause` of each. */
  _assignCauses(onCause: (stored: StoredCall) => void): void {
    const parked = new Lines()
    for (const stored of this._backlog._own()) {
      const earlier = parked._aheadOf(stored)
      const inherited = stored._waitsBehind(earlier) ? earlier?._cause : undefined
      stored._setCause(this._failureOf(stored) ?? this._lackOf(stored) ?? inherited)
      if (stored._cause) parked._add(stored)
      onCause(stored)
    }
  }

  _listFor(node: EffectNode): ParkedCall<unknown>[] {
    const known = this._lists.get(node)
    if (known) return known
    const list = [...this._backlog._own()].flatMap((stored) => {
      const isListed = !stored._isShown && stored._record.effect === node._name
      return isListed && stored._cause ? this._viewOf(stored, stored._cause._error) : []
    })
    this._lists.set(node, list)
    return list
  }

  /** The calls that are to be listed may have changed. */
  _relist(): void {
    const lists = [...this._lists]
    this._lists.clear()
    for (const [node, list] of lists) {
      if (sameItems(list, this._listFor(node))) this._lists.set(node, list)
      else node._changed('park')
    }
  }

  private _viewOf(stored: StoredCall, error: Error): ParkedCall<unknown> {
    const known = this._views.get(stored)
    if (known?.error === error) return known
    const view = {
      input: this._creations._withSavedIds(unpackInput(stored._record.input)),
      error,
      retry: () => ignorable(this._retry(stored)),
      discard: () => {
        if (this._isWithinReach(stored) && stored._cause) this._host._cancel([stored])
      },
    }
    this._views.set(stored, view)
    return view
  }

  private _isWithinReach(stored: StoredCall): boolean {
    return this._backlog._has(stored) && this._backlog._isOwn(stored._record)
  }

  /** Retries each call that this one is parked with, and so this one too. */
  private _retry(stored: StoredCall): Promise<unknown> {
    const gone = abortError(stored._record.effect)
    if (!this._isWithinReach(stored)) return Promise.reject(gone)
    const retried = new Set<Cause>()
    for (let cause = stored._cause; cause?._retry && !retried.has(cause); cause = stored._cause) {
      retried.add(cause)
      cause._retry()
    }
    return stored._call?._promise ?? Promise.reject(stored._cause?._error ?? gone)
  }
}
