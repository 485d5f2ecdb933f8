import { ignore, warn } from '../platform/errors.js'
import type { Runtime } from '../store/runtime.js'
import { isKeyOf, recordKey, stampOf } from './record.js'
import type { Logout, LogoutNote, OutboxStorage } from './storage.js'

/** How many deleted records are remembered. A read that lists one, or word of one, is at most moments behind. */
const MOST_DELETED = 2000

export const byKey = ([left]: readonly [string, unknown], [right]: readonly [string, unknown]): number =>
  left < right ? -1 : 1

/** One outbox's part of a storage. It is used one step at a time, so that its order is that of the calls. */
export class RecordStore {
  readonly _name: string
  /** Records up to this stamp date from before a logout, and may still be waiting to be deleted. */
  _voidUpTo = -1
  private readonly _storage: OutboxStorage
  private readonly _logoutNote: LogoutNote | undefined
  /** Records that are not to be taken up though they are stored: unreadable, or done with. */
  private readonly _skipped = new Set<string>()
  /** Oldest first. */
  private readonly _deleted = new Set<string>()
  /** The stamp of the latest logout that has been acted on, or was over before this store was made. */
  private _knownLogout = -1
  /** While the storage is being emptied: the records that other tabs have announced since the logout. */
  private _spared: Set<string> | undefined
  private _lastStep: Promise<unknown>
  private _lastStamp = 0

  constructor(runtime: Runtime, name: string, storage: OutboxStorage, logoutNote: LogoutNote | undefined) {
    const logout = logoutNote?._read()
    this._name = name
    this._storage = storage
    this._logoutNote = logoutNote
    if (logout?.isDone) this._knownLogout = logout.stamp
    // Resumed changes are laid over the keys that the restored state gives.
    this._lastStep = Promise.resolve().then(() => runtime._beforeFetch._wait())
  }

  _step<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const done = this._lastStep.then(step)
    this._lastStep = done.catch(ignore)
    return done
  }

  /** `time`, or the stamp of a known record if that is later, as it is when the clock has been set back. */
  _latestStamp(time: number): number {
    return Math.max(time, this._lastStamp)
  }

  _newKey(idempotencyKey: string, time: number = Date.now()): string {
    this._lastStamp = Math.max(time, this._lastStamp + 1)
    return recordKey(this._name, this._lastStamp, idempotencyKey)
  }

  /** Notes a record that is stored, and says whether it counts. */
  _meet(key: string): boolean {
    this._lastStamp = Math.max(this._lastStamp, stampOf(key))
    return !this._skipped.has(key) && !this._deleted.has(key) && stampOf(key) > this._voidUpTo
  }

  _skip(key: string): void {
    this._skipped.add(key)
  }

  /** For a logout: no record up to `stamp` counts any more. */
  _void(stamp: number): void {
    this._voidUpTo = stamp
    this._lastStamp = Math.max(this._lastStamp, stamp)
  }

  /** For a record that is newer than any logout heard of so far, whatever its tab's clock says. */
  _unvoid(key: string): void {
    this._voidUpTo = Math.min(this._voidUpTo, stampOf(key) - 1)
    this._spared?.add(key)
  }

  /** Gives a logout that has been noted, unless it has given that one before. */
  _unknownLogout(): Logout | undefined {
    const logout = this._logoutNote?._read()
    if (!logout || logout.stamp <= this._knownLogout) return
    this._knownLogout = logout.stamp
    return logout
  }

  /** The text of each record, in the order of sending. */
  async _records(): Promise<Map<string, string>> {
    return new Map(
      [...(await this._storage.entries())].filter(([key]) => isKeyOf(this._name, key)).sort(byKey),
    )
  }

  async _set(key: string, text: string): Promise<void> {
    await this._storage.set(key, text)
  }

  /** Deletes a record, unless that has been done, and never takes it up again. */
  async _discard(key: string): Promise<void> {
    if (!this._deleted.has(key)) await this._delete(key)
  }

  /** Says whether the storage did as it was asked. */
  async _delete(key: string): Promise<boolean> {
    const { _deleted: deleted } = this
    this._skip(key)
    try {
      await this._storage.del(key)
    } catch (error) {
      warn(`could not remove the outbox record "${key}"`, error)
      return false
    }
    this._skipped.delete(key)
    if (deleted.add(key).size > MOST_DELETED) deleted.delete(deleted.values().next().value as string)
    return true
  }

  /** Deletes the records up to `stamp`, and with `isAll` any others too. Until that is done, a note says so. */
  _empty(stamp: number, isAll?: boolean): void {
    const { _logoutNote: note } = this
    const before = note?._read()
    const noted = before?.isDone === false ? Math.max(stamp, before.stamp) : stamp
    const spared = new Set<string>()
    this._spared = spared
    this._knownLogout = noted
    note?._write({ stamp: noted, isDone: false })
    this._step(async () => {
      const keys = [...(await this._records()).keys()].filter((key) => isAll || stampOf(key) <= noted)
      let isDone = true
      for (const key of keys) {
        if (stampOf(key) <= noted || !spared.has(key)) isDone = (await this._delete(key)) && isDone
      }
      if (this._spared === spared) this._spared = undefined
      if (isDone && note?._read()?.stamp === noted) note._write({ stamp: noted, isDone })
    }).catch((error) => warn(`could not empty the outbox "${this._name}"`, error))
  }
}
