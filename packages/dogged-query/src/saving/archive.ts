import { encode } from '../platform/codec.js'
import { warn } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import { type Carried, mergeCarried } from '../query/carry.js'
import type { Runtime } from '../store/runtime.js'
import {
  type Address,
  compact,
  type Item,
  keyOf,
  LOGOUT_KEY,
  readAddress,
  readItem,
  readStamp,
} from './item.js'
import { Logouts } from './logouts.js'
import { Room } from './room.js'
import { databaseShelf, type Pair, type SavingStorage, type Shelf, textShelf } from './shelf.js'

export interface Settings {
  readonly name: string
  readonly version: string | number
  readonly maxAge: number
  readonly storage?: SavingStorage | undefined
}

/** An entry on its way to the storage or from it. */
export interface Parcel {
  readonly _address: Address
  readonly _carried: Carried
}

/** The stored entries of one name, of every owner. Whatever reads them follows a logout that it finds beside them. */
export class Archive {
  private readonly _runtime: Runtime
  private readonly _settings: Settings
  private readonly _shelf: Shelf
  private readonly _room: Room
  private readonly _logouts: Logouts
  private _lastTurn: Promise<unknown> = Promise.resolve()
  /** The stamp of the last logout, as the storage last gave it. */
  private _latestLogout = 0
  /** What has been warned of. */
  private readonly _troubles = new Set<string>()

  constructor(runtime: Runtime, settings: Settings) {
    const { storage } = settings
    const name = `dogged-query:saved:${encodeURIComponent(settings.name)}`
    this._runtime = runtime
    this._settings = settings
    this._shelf = storage ? textShelf(storage, `${name}:`) : databaseShelf(name)
    this._room = new Room(this._shelf)
    this._logouts = new Logouts(runtime, name, !storage, () => this._checkForLogout())
  }

  /** Runs `work` once all earlier work has ended. It never rejects, since a failing storage must stop no query. */
  _inTurn(work: () => Promise<unknown>): Promise<unknown> {
    this._lastTurn = this._lastTurn.then(() => this._guard(work()))
    return this._lastTurn
  }

  /** Gives every entry, having deleted those that are damaged, void, expired or unwanted. */
  async _sweep(isUnwanted: (address: Address) => boolean): Promise<Parcel[]> {
    const texts = new Map(await this._shelf._all())
    const stamp = readStamp(texts.get(LOGOUT_KEY))
    texts.delete(LOGOUT_KEY)
    const items = new Map([...texts].map(([key, text]) => [key, readItem(text)]))
    await this._followLogouts(stamp, items.values())

    const kept: [Pair, Address, Item][] = []
    const gone: string[] = []
    for (const [key, text] of texts) {
      const address = readAddress(key)
      const item = items.get(key)
      if (address && this._isGood(item) && !isUnwanted(address)) kept.push([[key, text], address, item])
      else gone.push(key)
    }
    kept.sort(([, , left], [, , right]) => left.savedAt - right.savedAt)
    this._room._know(kept.map(([pair]) => pair))
    if (gone.length) await this._guard(this._shelf._delete(gone))
    return kept.map(([, address, item]) => ({ _address: address, _carried: item.entry }))
  }

  /** What is stored at each address, if it is still good. */
  async _read(addresses: Address[]): Promise<(Carried | undefined)[]> {
    const [stamp, ...texts] = await this._shelf._get([LOGOUT_KEY, ...addresses.map(keyOf)])
    const items = texts.map(readItem)
    await this._followLogouts(readStamp(stamp), items)
    return items.map((item) => (this._isGood(item) ? item.entry : undefined))
  }

  /** Adds what the parcels know to what is stored, which another tab may have saved. `isDue` is asked after the reading. */
  async _merge(parcels: Parcel[], isDue: (parcel: Parcel) => boolean): Promise<void> {
    const stored = await this._read(parcels.map((parcel) => parcel._address))
    const changed: Parcel[] = []
    for (const [index, parcel] of parcels.entries()) {
      if (!isDue(parcel)) continue
      const before = stored[index]
      const after = before ? mergeCarried(before, parcel._carried) : parcel._carried
      if (!isEqual(before?.readings, compact(after).readings)) changed.push({ ...parcel, _carried: after })
    }
    await this._write(changed)
  }

  /** For a page that may be gone before it could read: the writing begins in this tick. */
  _writeAtOnce(parcels: Parcel[]): void {
    const writing = this._guard(this._write(parcels))
    this._inTurn(() => writing)
  }

  /** For this store's own logout. All that can begin in this tick does, since a redirect may follow. */
  _erase(): void {
    const replacing = this._guard(this._shelf._replaceAll(this._logoutPair()))
    this._logouts._announce()
    this._inTurn(async () => {
      await replacing
      // A tab that shares a storage of the app's own can only now read of the logout.
      if (this._settings.storage) this._logouts._announce()
      await this._sweep(() => true)
    })
  }

  _checkForLogout(): void {
    this._logouts._followNote()
    this._inTurn(() => this._read([]))
  }

  _close(): void {
    this._logouts._close()
    this._inTurn(async () => this._shelf._close?.())
  }

  private async _write(parcels: Parcel[]): Promise<void> {
    // A store that has been disposed of follows no logout, but must not write after one either.
    if (this._runtime._session._since < this._latestLogout) return
    const pairs = parcels.flatMap((parcel) => this._pack(parcel))
    if (pairs.length) await this._room._put(pairs)
  }

  /** Gives no pair for a value that would come back different. */
  private _pack({ _address: address, _carried: carried }: Parcel): Pair[] {
    const { _session: session, _clock: clock } = this._runtime
    const [, field] = address
    const item: Item = {
      doggedQuery: 2,
      version: this._settings.version,
      since: session._since,
      last: clock._last(),
      savedAt: Date.now(),
      entry: compact(carried),
    }
    try {
      return [[keyOf(address), encode(item, 'its value')]]
    } catch (error) {
      this._warnOnce(`"${field}" is not saved`, (error as Error).message)
      return []
    }
  }

  /** Brings this store and the storage to the later of their sessions. */
  private async _followLogouts(stamp: number, items: Iterable<Item | undefined>): Promise<void> {
    const { _session: session, _clock: clock } = this._runtime
    let latest = stamp
    for (const item of items) {
      clock._witness(item?.last ?? 0)
      latest = Math.max(latest, item?.since ?? 0)
    }
    this._latestLogout = latest
    this._logouts._follow(latest)
    if (session._since > stamp) await this._guard(this._shelf._put([this._logoutPair()]))
  }

  private _logoutPair(): Pair {
    return [LOGOUT_KEY, `${this._runtime._session._since}`]
  }

  private _isGood(item: Item | undefined): item is Item {
    const { version, maxAge } = this._settings
    if (item?.version !== version || item.since < this._runtime._session._since) return false
    // An item from the future is as far off as one from the past: the clock was wrong, or is.
    return Math.abs(Date.now() - item.savedAt) <= maxAge
  }

  /** Turns a failure into a warning. */
  _guard(work: Promise<unknown>): Promise<unknown> {
    return work.catch((error) =>
      this._warnOnce(`the storage of saveQueries "${this._settings.name}" failed`, error),
    )
  }

  private _warnOnce(trouble: string, cause: unknown): void {
    if (!this._troubles.has(trouble)) warn(trouble, cause)
    this._troubles.add(trouble)
  }
}
