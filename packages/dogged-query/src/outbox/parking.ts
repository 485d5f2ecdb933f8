import type { ParkedCall } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { sameItems } from '../platform/compare.js'
import { abortError, ignorable } from '../platform/errors.js'
import { fromWire, type WireError } from '../platform/wire-error.js'
import type { OutboxRecord } from './record.js'

interface Parked {
  readonly _key: string
  readonly _record: OutboxRecord
  readonly _view: ParkedCall<unknown>
  /** Set while it is queued again but not yet stored as such. */
  _retrying?: Promise<unknown> | undefined
}

/** What parked calls need of their queue. */
export interface ParkingHost {
  _effectFor(record: OutboxRecord): EffectNode | undefined
  _discardRecord(key: string): void
}

/** The calls of one outbox that have spent their retries, and wait for the app to decide. */
export class Parking {
  private readonly _host: ParkingHost
  /** By idempotency key, oldest first. */
  private readonly _calls = new Map<string, Parked>()
  /** Each effect's `parked`: the same list until it changes. */
  private readonly _lists = new Map<EffectNode, ParkedCall<unknown>[]>()

  constructor(host: ParkingHost) {
    this._host = host
  }

  _listFor(node: EffectNode): ParkedCall<unknown>[] {
    const isListed = (parked: Parked): boolean =>
      !parked._retrying && this._host._effectFor(parked._record) === node
    const list =
      this._lists.get(node) ?? [...this._calls.values()].filter(isListed).map((parked) => parked._view)
    this._lists.set(node, list)
    return list
  }

  /** The storage key of the parked call that has this idempotency key. */
  _keyOf(idempotencyKey: string): string | undefined {
    return this._calls.get(idempotencyKey)?._key
  }

  _recordOf(idempotencyKey: string): OutboxRecord | undefined {
    return this._calls.get(idempotencyKey)?._record
  }

  _keys(): string[] {
    return [...this._calls.values()].map((parked) => parked._key)
  }

  _add(key: string, record: OutboxRecord, error: Error = fromWire(record.parked as WireError)): void {
    const view = {
      input: record.input,
      error,
      retry: () => this._retry(parked),
      discard: () => this._discard(parked),
    }
    const parked: Parked = { _key: key, _record: record, _view: view }
    this._calls.set(record.idempotencyKey, parked)
    this._changed()
  }

  _remove(key: string): void {
    for (const [id, parked] of this._calls) if (parked._key === key && this._calls.delete(id)) this._changed()
  }

  _clear(): void {
    this._calls.clear()
    this._changed()
  }

  /** The calls, or those that may be shown, have changed. */
  _changed(): void {
    const lists = [...this._lists]
    this._lists.clear()
    for (const [node, list] of lists) {
      if (sameItems(list, this._listFor(node))) this._lists.set(node, list)
      else node._changed('park')
    }
  }

  /** Its effect, if it is still parked and the present user's. */
  private _effectOf(parked: Parked): EffectNode | undefined {
    return this._calls.get(parked._record.idempotencyKey) === parked
      ? this._host._effectFor(parked._record)
      : undefined
  }

  private _retry(parked: Parked): Promise<unknown> {
    const { input, idempotencyKey, effect } = parked._record
    const node = this._effectOf(parked)
    if (parked._retrying || !node) return parked._retrying ?? ignorable(Promise.reject(abortError(effect)))
    const call = node._open(input, idempotencyKey)
    call._noteRepeat()
    parked._retrying = call._promise
    this._changed()
    // Storing it anew takes it from here. If that fails, it is listed again.
    call._promise.catch(() => {
      if (!this._effectOf(parked)) return
      parked._retrying = undefined
      this._changed()
    })
    return node._dispatch(call)
  }

  private _discard(parked: Parked): void {
    const node = this._effectOf(parked)
    if (!node || parked._retrying) return
    this._remove(parked._key)
    this._host._discardRecord(parked._key)
    node._runtime._flush()
  }
}
