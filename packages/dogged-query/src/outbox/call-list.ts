import { byKey } from './record-store.js'
import type { StoredCall } from './stored-call.js'

/** An outbox's stored calls, in the order of sending. */
export class CallList {
  private _byKey = new Map<string, StoredCall>()
  private readonly _byId = new Map<string, StoredCall>()
  private _greatestKey = ''

  get _size(): number {
    return this._byKey.size
  }

  _all(): Iterable<StoredCall> {
    return this._byKey.values()
  }

  _has(stored: StoredCall): boolean {
    return this._byKey.get(stored._key) === stored
  }

  _withKey(key: string): StoredCall | undefined {
    return this._byKey.get(key)
  }

  _withId(idempotencyKey: string): StoredCall | undefined {
    return this._byId.get(idempotencyKey)
  }

  /** Says whether it is the last. */
  _add(stored: StoredCall): boolean {
    const { _key: key } = stored
    this._byKey.set(key, stored)
    this._byId.set(stored._record.idempotencyKey, stored)
    if (key > this._greatestKey) this._greatestKey = key
    else this._byKey = new Map([...this._byKey].sort(byKey))
    return key === this._greatestKey
  }

  /** Says whether it was there. */
  _remove(stored: StoredCall): boolean {
    const { idempotencyKey } = stored._record
    if (this._byId.get(idempotencyKey) === stored) this._byId.delete(idempotencyKey)
    return this._has(stored) && this._byKey.delete(stored._key)
  }
}
