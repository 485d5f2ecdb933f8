import { ignore, warn } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { followLogout, joinSession } from '../store/follow-logout.js'
import { whenOwnerIsKnown } from '../store/session.js'
import { type Contents, contentsOf } from './contents.js'
import { logoutKey, predates, type Receipt, sessionOf, stampOf } from './format.js'
import type { Parts } from './parts.js'
import { logoutMark } from './shelf.js'
import { StoredCall } from './stored-call.js'

/** How long a call whose record has gone waits for word of how it ended, in ms. */
const GRACE = 1000
/** The wait before a storage that could not be read is asked again, in ms. */
const READ_AGAIN = 5000

/** Makes the backlog what the storage says. It is the only way in for a call that this tab has not made. */
export class Reader {
  /** The stamp of the last key that has been read or made. */
  _lastKeyStamp = 0
  private readonly _parts: Parts
  /** The read that has yet to begin. It serves all who ask for one meanwhile. */
  private _coming: Promise<void> | undefined
  private _hasRead = false
  private readonly _reported = new Set<string>()
  private _cancelGrace: () => void = ignore
  private _cancelRetry: () => void = ignore

  constructor(parts: Parts) {
    this._parts = parts
  }

  /** Never rejects. */
  _read(): Promise<void> {
    const { _archive: archive, _runtime: runtime } = this._parts
    this._coming ??= archive._step(async () => {
      // Calls resume under the owner and the keys that the restored state gives.
      await whenOwnerIsKnown(runtime)
      await runtime._beforeFetch._wait()
      this._coming = undefined
      if (!runtime._isDisposed) await this._readNow()
      this._parts._refresh()
    })
    return this._coming
  }

  /** A stamp for the key of a call that was made at `madeAt`. It is after all others, whatever the clock says. */
  _nextKeyStamp(madeAt: number): number {
    this._lastKeyStamp = Math.max(Math.floor(madeAt), this._lastKeyStamp + 1)
    return this._lastKeyStamp
  }

  _close(): void {
    this._cancelGrace()
    this._cancelRetry()
  }

  private async _readNow(): Promise<void> {
    const {
      _archive: archive,
      _backlog: backlog,
      _peers: peers,
      _runtime: runtime,
      _sender: sender,
    } = this._parts
    const { _resetAt: resetAt } = runtime
    const { _turn: turn } = sender
    // A server may do this as it renders, and must then read no clock.
    const began = runtime._clock._tick(runtime._isServer ? 0 : undefined)
    const items = await archive._items()
    this._cancelRetry()
    if (runtime._isDisposed) return
    if (!items) {
      this._cancelRetry = startTimer(() => this._read(), READ_AGAIN, true)
      return
    }
    await this._agreeOnSession(items)
    const contents = contentsOf(items, runtime._session._since)
    const unknown = [...contents._calls].filter(([id]) => !backlog._get(id))
    const closed = await peers._closedAmong(unknown.map(([, found]) => found._record.maker))
    // A logout has come meanwhile, and another read follows it.
    if (resetAt !== runtime._resetAt || runtime._isDisposed) return
    const isAlone = !peers._takeTurns || (!!turn && !turn.aborted)
    this._takeIn(contents, closed, began, isAlone)
    for (const key of contents._rubbish) await archive._delete(key)
    await this._parts._writer._sweep()
  }

  /** Follows a logout that the storage knows of, and tells the storage of one that only the store knows of. */
  private async _agreeOnSession(items: Map<string, unknown>): Promise<void> {
    const { _archive: archive, _runtime: runtime } = this._parts
    const { _session: session } = runtime
    const key = logoutKey(archive._name)
    const marked = sessionOf(items.get(key))
    items.delete(key)
    const latest = Math.max(marked, archive._shelf._unfinishedLogout?.() ?? 0)
    if (this._hasRead && latest > session._openedAt) followLogout(runtime, latest)
    else joinSession(runtime, latest)
    this._hasRead = true
    if (marked < session._since && !archive._shelf._isAbsent)
      await archive._put(key, logoutMark(session._since))
  }

  private _takeIn(contents: Contents, closed: string[], began: number, isAlone: boolean): void {
    const {
      _backlog: backlog,
      _display: display,
      _peers: peers,
      _runtime: runtime,
      _writer: writer,
    } = this._parts
    this._parts._ownership._follow()
    for (const [key, why] of contents._unreadable) this._report(key, why)
    for (const [key, receipt] of contents._receipts) {
      runtime._clock._witness(receipt.ending.at)
      if (!backlog._get(receipt.idempotencyKey)) display._end(key, receipt, receipt.ending)
    }
    // This page may have read them before it learned of a logout that came before it opened.
    const isVoid = ({ _place: place, _record: record }: StoredCall): boolean =>
      place !== 'storing' && predates(record, runtime._session._since)
    display._lose(backlog._all().filter(isVoid))
    const gone = backlog
      ._all()
      .filter((stored) => stored._place === 'stored' && !contents._calls.has(stored._id))
    for (const stored of gone) stored._setPlace('missing')
    if (gone.length) this._awaitWord(contents._receipts)

    const present: StoredCall[] = []
    for (const [id, found] of contents._calls) {
      const { _key: key, _record: record } = found
      this._lastKeyStamp = Math.max(this._lastKeyStamp, stampOf(key))
      if (writer._hasEnded(key)) continue
      const known = backlog._get(id)
      const stored = known ?? new StoredCall(record, closed.includes(record.maker))
      runtime._clock._witness(Math.max(record.madeAt, found._note.sentAt ?? 0))
      stored._noteFound(found, record.maker === peers._self, began)
      stored._setUnsentUntil(isAlone ? Infinity : began)
      present.push(stored)
      if (known) continue
      display._add(stored)
      if (!backlog._effects.has(record.effect))
        this._report(key, `no effect "${record.effect}" uses this outbox so far`)
    }
    backlog._sort()
    display._moveWindows(present)
  }

  /**
   * That a record has gone is no proof of anything. Whoever ends a call says so, and so if a tab that was awake hears
   * nothing, the storage has lost the call.
   */
  private _awaitWord(receipts: Map<string, Receipt>): void {
    const { _archive: archive, _backlog: backlog, _display: display, _writer: writer } = this._parts
    // A read that comes before the step may find more gone, whose word is still behind that step.
    const missing = backlog._all().filter((stored) => stored._place === 'missing')
    const settle = async (): Promise<void> => {
      for (const stored of missing) {
        if (stored._place !== 'missing' || stored._isOver || !backlog._has(stored)) continue
        const receipt = receipts.get(stored._key ?? '')
        if (receipt) display._end(stored._key, receipt, receipt.ending)
        else if (backlog._hasSleptOn(stored)) display._lose([stored])
        else await writer._restore(stored)
      }
      this._parts._refresh()
    }
    this._cancelGrace()
    this._cancelGrace = startTimer(() => archive._step(settle), GRACE)
  }

  private _report(key: string, why: string): void {
    if (!this._reported.has(key)) warn(`kept the outbox record "${key}" unsent: ${why}`)
    this._reported.add(key)
  }
}
