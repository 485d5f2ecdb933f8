import { ignore, warn } from '../platform/errors.js'
import type { Runtime } from '../store/runtime.js'
import { isKeyOf, recordKey, stampOf } from './record.js'
import type { LogoutNote, OutboxStorage } from './storage.js'

/** How long a record that is gone stays skipped at least, in ms. */
const FORGET_AFTER = 60_000

export const byKey = ([left]: readonly [string, unknown], [right]: readonly [string, unknown]): number =>
  left < right ? -1 : 1

/** One outbox's part of a storage. It is used one step at a time, so that its order is that of the calls. */
export class RecordStore {
  readonly _name: string
  /** Records up to this stamp date from before a logout, and may still be waiting to be deleted. */
  _voidUpTo = -1
  private readonly _storage: OutboxStorage
  private readonly _logoutNote: LogoutNote | undefined
  /** Records that are not to be taken up though a read lists them: unreadable, or done with. */
  private readonly _skipped = new Set<string>()
  private _lastStep: Promise<unknown>
  private _lastStamp = 0

  constructor(runtime: Runtime, name: string, storage: OutboxStorage, logoutNote: LogoutNote | undefined) {
    this._name = name
    this._storage = storage
    this._logoutNote = logoutNote
    // Resumed changes are laid over the keys that the restored state gives.
    this._lastStep = Promise.resolve().then(() => runtime._beforeFetch._wait())
  }

  _step<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const done = this._lastStep.then(step)
    this._lastStep = done.catch(ignore)
    return done
  }

  /** A stamp that is never before a record's that is already there, even if the clock has been set back. */
  _latestStamp(): number {
    return Math.max(Date.now(), this._lastStamp)
  }

  _newKey(idempotencyKey: string): string {
    this._lastStamp = Math.max(Date.now(), this._lastStamp + 1)
    return recordKey(this._name, this._lastStamp, idempotencyKey)
  }

  /** Notes a record that is stored, and says whether it counts. */
  _meet(key: string): boolean {
    this._lastStamp = Math.max(this._lastStamp, stampOf(key))
    return !this._skipped.has(key) && stampOf(key) > this._voidUpTo
  }

  _skip(key: string): void {
    this._skipped.add(key)
  }

  _setVoidUpTo(stamp: number): void {
    this._voidUpTo = stamp
    this._lastStamp = Math.max(this._lastStamp, stamp)
  }

  /** The stamp of a logout whose page closed before it had deleted the records. */
  _unfinishedLogout(): number | undefined {
    return this._logoutNote?._read()
  }

  /** The text of each record, in the order of sending. */
  async _records(): Promise<Map<string, string>> {
    const skipped = [...this._skipped]
    const records = new Map(
      [...(await this._storage.entries())].filter(([key]) => isKeyOf(this._name, key)).sort(byKey),
    )
    // Only so that the set does not grow without end: a stamp that old is not announced any more.
    for (const key of skipped)
      if (!records.has(key) && stampOf(key) < Date.now() - FORGET_AFTER) this._skipped.delete(key)
    return records
  }

  async _set(key: string, text: string): Promise<void> {
    await this._storage.set(key, text)
  }

  async _delete(key: string): Promise<void> {
    try {
      await this._storage.del(key)
    } catch (error) {
      this._skip(key)
      warn(`could not remove the outbox record "${key}"`, error)
    }
  }

  /** Deletes the records up to `stamp`, and with `isAll` any others too. Until that is done, a note says so. */
  _empty(stamp: number, isAll?: boolean): void {
    this._logoutNote?._write(Math.max(stamp, this._unfinishedLogout() ?? 0))
    this._step(async () => {
      const keys = [...(await this._records()).keys()].filter((key) => isAll || stampOf(key) <= stamp)
      // Word of one may still be on its way from the tab that made it.
      for (const key of keys) this._skip(key)
      for (const key of keys) await this._storage.del(key)
      if (this._unfinishedLogout() === stamp) this._logoutNote?._write()
    }).catch((error) => warn(`could not empty the outbox "${this._name}"`, error))
  }
}
