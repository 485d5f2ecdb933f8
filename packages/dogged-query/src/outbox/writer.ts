import { creationsOf } from '../effect/creations.js'
import { sleepOf } from '../store/sleep.js'
import { contentsOf } from './contents.js'
import { type CallRecord, callKey, type Ending, type Note, noteKey, predates, VERSION } from './format.js'
import type { Parts } from './parts.js'
import type { Ended, Message } from './peers.js'
import { receiptOf, storable } from './receipts.js'
import type { StoredCall } from './stored-call.js'

const CHANGED: Message = { type: 'changed' }

/** Tells the storage what has happened in this tab, and then the other tabs to read it. */
export class Writer {
  private readonly _parts: Parts
  /** By key, the calls that have ended though the storage may not say so yet. */
  private readonly _unfiled = new Map<string, Ended>()
  /** The calls whose records have changed since they were stored. */
  private readonly _amended = new Set<StoredCall>()
  private _isPromptDue = false

  constructor(parts: Parts) {
    this._parts = parts
  }

  _hasEnded(key: string): boolean {
    return this._unfiled.has(key)
  }

  /** For a tab that may have just opened, and would send a cancelled call that is still in the storage. */
  _repeatCancels(): void {
    for (const ended of this._unfiled.values())
      if (ended.ending.how === 'cancelled') this._parts._peers._post(ended)
  }

  /** Stores a call that the app has made, and says whether that worked. If not, the call is sent from memory. */
  _append(stored: StoredCall): Promise<boolean> {
    const { _archive: archive, _backlog: backlog, _display: display, _runtime: runtime } = this._parts
    return archive._step(async () => {
      if (!backlog._has(stored)) return false
      // The storage has been read by now, and may have held the calls that this one follows.
      const { input, creates, line, madeAt } = stored._record
      const needs = new Set([...stored._needs, ...creationsOf(runtime)._idsIn(input)])
      if (creates) needs.delete(creates.id)
      stored._amend({ session: runtime._session._since, needs: needs.size ? [...needs] : undefined })
      display._followIds(stored)
      const key = callKey(archive._name, this._parts._reader._nextKeyStamp(madeAt), stored._id)
      stored._amend({ line: line ?? backlog._lineNameFor(stored), subject: stored._subject }, key)
      return this._store(stored, key)
    })
  }

  /** Stores a call again that the storage has lost. It is called in a step. */
  async _restore(stored: StoredCall): Promise<void> {
    const { _key: key, _note: note } = stored
    if (key === undefined) return
    // Its note was lost with it, and may have said that another tab had sent it.
    stored._setNote({ ...note, sentAt: Math.min(stored._earliest, this._parts._runtime._clock._tick()) })
    if (await this._store(stored, key)) await this._storeNote(stored)
  }

  /** For its maker, which has learned its owner or an id. */
  _rewrite(stored: StoredCall, fields: Partial<CallRecord>): void {
    stored._amend(fields)
    // One that has no key will be stored as it is now. To store it again could bring it back after it has ended.
    if (stored._key === undefined) return
    this._amended.add(stored)
    this._parts._archive._step(() => this._storeAmended())
  }

  /** The note of an attempt is stored only in its `turn`, or it could replace that of the next sender. */
  _writeNote(stored: StoredCall, note: Note, turn?: AbortSignal): Promise<unknown> {
    const { _archive: archive, _backlog: backlog, _peers: peers } = this._parts
    // The others assume that a call may be sent at any moment, so an attempt is no news to them.
    const isNews = note.sentAt === undefined || stored._note.parked
    stored._setNote(note)
    return archive._step(async () => {
      if (stored._key === undefined || stored._place === 'memory' || !backlog._has(stored)) return
      await this._storeNote(stored, turn)
      if (isNews) peers._post(CHANGED)
    })
  }

  /** Only the holder of the lock parks a call. Once its turn is over, another tab may have sent or retried that. */
  _park(stored: StoredCall, error: Error, parked: Note['parked'], turn: AbortSignal): Promise<void> {
    const { _archive: archive, _backlog: backlog, _display: display, _peers: peers } = this._parts
    return archive._step(async () => {
      if (turn.aborted || !backlog._has(stored)) return
      const note = { ...stored._note, parked }
      const isStored = stored._place !== 'memory' && (await this._putNote(stored, note, turn))
      if (isStored) peers._post(CHANGED)
      if (turn.aborted) return
      stored._setNote(note)
      if (isStored) stored._noteStored(note)
      display._parking._failureOf(stored, error)
    })
  }

  /**
   * Takes a call that has ended in this tab out of the storage. The others hear of it before, since this tab may close
   * meanwhile, and after, since one may open and read it meanwhile. Gives the ending that stands.
   */
  _finish({ _key: key, _record: record }: StoredCall, ending: Ending): Promise<Ending> | Ending {
    const { _archive: archive, _peers: peers } = this._parts
    if (key === undefined) return ending
    const ended: Ended = { type: 'ended', key, record, ending }
    // A call that is replaced stays until its successor has been stored.
    const isReplaced = ending.how === 'replaced'
    this._unfiled.set(key, ended)
    if (!isReplaced) peers._post(ended)
    return archive._step(async () => {
      if (isReplaced) for (const message of [CHANGED, ended]) peers._post(message)
      const filed = await this._file(ended)
      if (this._unfiled.has(key)) peers._post(ended)
      return filed
    })
  }

  /** Puts a call's receipt in place of its record, or deletes that, and gives the ending that stands. It is called in a step. */
  async _file(ended: Ended): Promise<Ending> {
    const { _archive: archive, _peers: peers, _runtime: runtime } = this._parts
    const { key, record, ending } = ended
    const receipt = predates(record, runtime._session._since) ? undefined : receiptOf(record, ending)
    this._unfiled.set(key, ended)
    // While this tab was frozen another may have sent the call again, and its receipt is then the later word.
    const items = sleepOf(runtime)._lastAt > ending.at && (await archive._items())
    const later = items && contentsOf(items, runtime._session._since)._receipts.get(key)
    if (later && later.ending.at > ending.at) {
      this._unfiled.delete(key)
      return later.ending
    }
    let isFiled = !!receipt && (await archive._put(key, storable(receipt)))
    if (isFiled) await archive._delete(noteKey(key))
    // Where a saved id cannot be stored, the call stays, and the next page learns the id by sending it again.
    else if (!receipt || ending.savedId === undefined) isFiled = await archive._deleteCall(key)
    if (isFiled || archive._shelf._isAbsent) this._unfiled.delete(key)
    // A tab that finds a record gone, and hears nothing, takes it for lost and stores it again.
    if (isFiled) peers._post({ ...ended, isFiled })
    return ending
  }

  /** Deletes the receipts that have served, and finishes what the storage has failed at. It is called in a step. */
  async _sweep(): Promise<void> {
    const { _archive: archive, _backlog: backlog, _display: display, _runtime: runtime } = this._parts
    for (const ended of [...this._unfiled.values()])
      if (ended.ending.how !== 'replaced') await this._file(ended)
    await this._storeAmended()
    if (!display._receipts._byKey.size) return
    const waiting: CallRecord[] = backlog._all().map((stored) => stored._record)
    const expired = display._receipts._expire(waiting, runtime._clock._tick())
    if (expired.length) await archive._delete(...expired)
  }

  /** A tab that has been frozen waits for a read, or it could bring back a call that has ended meanwhile. */
  private async _storeAmended(): Promise<void> {
    const { _backlog: backlog } = this._parts
    for (const stored of this._amended) {
      const isStored = backlog._has(stored) && !stored._isOver && stored._place === 'stored'
      if (isStored && backlog._hasSleptOn(stored)) continue
      this._amended.delete(stored)
      if (isStored && stored._key !== undefined) await this._store(stored, stored._key)
    }
  }

  /** One prompt serves a burst of calls, since each has the other tabs read them all. */
  private _prompt(): void {
    if (this._isPromptDue) return
    this._isPromptDue = true
    this._parts._archive._step(() => {
      this._isPromptDue = false
      this._parts._peers._post(CHANGED)
    })
  }

  private async _store(stored: StoredCall, key: string): Promise<boolean> {
    const { _archive: archive, _runtime: runtime } = this._parts
    // Another tab may read and send it before this one hears that it is stored. A window never opens in the past.
    this._parts._noteShared([stored], runtime._clock._tick())
    const isStored = await archive._put(key, stored._record)
    stored._setPlace(isStored ? 'stored' : 'memory')
    if (isStored) this._prompt()
    else {
      stored._setUnsentUntil(Infinity)
      this._parts._display._moveWindows([stored])
    }
    return isStored
  }

  private async _storeNote(stored: StoredCall, turn?: AbortSignal): Promise<void> {
    const { _note: note } = stored
    if (await this._putNote(stored, note, turn)) stored._noteStored(note)
  }

  private async _putNote(
    { _key: key, _record: record }: StoredCall,
    note: Note,
    turn?: AbortSignal,
  ): Promise<boolean> {
    const item = { version: VERSION, session: record.session, ...note }
    return key !== undefined && this._parts._archive._put(noteKey(key), item, turn)
  }
}
