import { ignore, warn } from '../platform/errors.js'
import { tabLocks } from '../platform/host.js'
import type { QueryNode } from '../query/query-node.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isSavedForm } from '../store/saved-form.js'
import { type EntryChanges, followEntryChanges } from './entry-changes.js'
import { guardLogouts } from './logout-guard.js'
import { PlainFields } from './plain-fields.js'
import { type Logout, type Plan, planSave, type Saved, type Tab } from './plan.js'
import { fieldsWhere, type Options, type Stored, selectToSave } from './selection.js'
import { inTurn, timeTurn } from './take-turn.js'
import { isPromise, writeWhatFits } from './write-what-fits.js'

const withoutForms = (stored: Stored): Stored =>
  stored && { ...stored, state: fieldsWhere(stored.state, (value) => !isSavedForm(value)) }

/** Writes what has changed in this tab into whatever the storage holds by then, which other tabs may have written. */
export class Saver implements Tab {
  readonly _runtime: Runtime
  readonly _changes: EntryChanges
  _saved: Saved = { _plain: new PlainFields(), _queries: [] }
  _logout: Logout | undefined
  /** Whether the storage answers later. */
  _isAsync = false
  private readonly _options: () => Options
  private readonly _noteSave: (name: string) => void
  /** The logout that the storage told of when it was last read into the store: 0 for none, unset before any read. */
  private _seenLogout: number | undefined
  /** Counts the times that the storage has been cleared or swapped, which outdates a read that is under way. */
  private _generation = 0
  private _saving: Promise<void> | undefined
  private _isBusy = false
  private _isOwed = false

  constructor(runtime: Runtime, options: () => Options) {
    this._runtime = runtime
    this._options = options
    this._changes = followEntryChanges(runtime)
    this._noteSave = guardLogouts(runtime)
  }

  get _hasRead(): boolean {
    return this._seenLogout !== undefined
  }

  /** A save to a slow storage reads before it writes, so a read that is asked for later would overtake it. */
  _readAfterSaving(): Stored | Promise<Stored> {
    return this._isAsync && this._isBusy ? this._saving?.then(() => this._read()) : this._read()
  }

  /** Takes the present state to be what `stored` holds, but for the plain fields that are `unsaved`. `undefined` is unknown. */
  _startFrom(stored: Stored, unsaved: Iterable<string>, revised?: AnyState): void {
    const { _queries: queries, _plain: plain } = selectToSave(this._runtime, this._options())
    const known = withoutForms(stored)
    const saved = { ...plain }
    const state = known?.state ?? {}
    // A field that has left the storage since the last read was taken out by another tab.
    const isOursToPlace = (name: string): boolean =>
      !this._hasRead || name in state || this._saved._plain._misplaced.includes(name)
    const misplaced = Object.keys({ ...plain, ...state }).filter((name) => name in plain !== name in state)
    // No value equals a new symbol, so these count as changed, even if they are gone.
    for (const name of unsaved)
      if (name in plain || name in state || stored === undefined) saved[name] = Symbol()
    this._saved = {
      _stored: known,
      _plain: new PlainFields(saved, misplaced.filter(isOursToPlace)),
      _queries: queries,
      _revised: revised,
    }
    if (stored !== undefined) this._seenLogout = stored?.doggedQueryLogout ?? 0
  }

  /** Takes nothing to be stored. */
  _startAfresh(): void {
    this._saved = { ...this._saved, _plain: new PlainFields(), _queries: [] }
  }

  /** The storage could not be read, or is another one now. With `stored`, that is all that it holds. */
  _forget(unsaved: Iterable<string>, stored?: Stored): void {
    this._generation++
    this._seenLogout = undefined
    this._startFrom(stored, unsaved)
    this._saved = { ...this._saved, _queries: [] }
  }

  /** What was waiting to be saved is not to come back. */
  _noteCleared(): void {
    this._forget([], { state: {} })
    this._changes._unsaved.clear()
    this._logout = undefined
    this._isOwed = false
  }

  _noteLogout(logout: Logout): void {
    const { _stored: known } = this._saved
    this._logout = { ...logout, _isOwn: logout._isOwn || !!this._logout?._isOwn }
    this._saved = { ...this._saved, _revised: undefined }
    // The page may be gone before a slow storage has been read again, so what is known of it is cleaned at once.
    if (logout._isOwn && this._isAsync && known) this._guard(async () => this._plan(known)?._write([]))
  }

  _owesLogout(): boolean {
    return !!this._logout?._isOwn
  }

  _isUnseen(loggedOutAt = 0): boolean {
    return loggedOutAt > Math.max(this._seenLogout ?? Infinity, this._runtime._resetAt)
  }

  _isByApp(): boolean {
    return this._owesLogout() || this._hasPlainChanges()
  }

  _unsavedFields(): string[] {
    return this._saved._plain._changedIn(selectToSave(this._runtime, this._options())._plain)
  }

  _hasPlainChanges(): boolean {
    return this._unsavedFields().length > 0
  }

  _hasEntryChanges(): boolean {
    return this._changes._unsaved.size > 0
  }

  /** With a storage that answers at once, it is done when this returns. `justRead` spares it a read. */
  _save(justRead?: Stored): Promise<void> | undefined {
    this._isOwed = true
    if (!this._isBusy) this._saving = this._guard(() => this._saveWhileOwed(justRead))
    return this._saving
  }

  private _read(): Stored | Promise<Stored> {
    const { storage, name } = this._options()
    const stored = storage?.getItem(name)
    this._isAsync = isPromise(stored)
    return stored as Stored
  }

  private async _guard(work: () => Promise<unknown>): Promise<void> {
    await work().catch((error) => warn(`could not save "${this._options().name}"`, error))
  }

  private async _saveWhileOwed(justRead: Stored): Promise<void> {
    // Another tab may have written since a slow storage answered, and only a turn keeps that out.
    let known = this._isAsync && tabLocks() ? undefined : justRead
    this._isBusy = true
    try {
      for (; this._isOwed; known = undefined) {
        this._isOwed = false
        if (!this._hasChanges()) continue
        const writing = known === undefined ? this._readAndWrite() : this._carryOut(this._plan(known))
        // One that fails must not take with it a save that has come due meanwhile, such as a logout's.
        if (writing) await this._guard(() => writing)
      }
    } finally {
      this._isBusy = false
    }
  }

  /** Gives a promise only if it is not done yet. */
  private _readAndWrite(): Promise<void> | undefined {
    const generation = this._generation
    const write = (found: Stored): Promise<void> | undefined =>
      generation === this._generation ? this._carryOut(this._plan(found)) : undefined
    const writeOver = (error: unknown): Promise<void> | undefined => {
      // What is corrupt is replaced. A storage that has answered before may hold other tabs' data, and answer again.
      if (this._saved._stored && !(error instanceof SyntaxError) && !this._isByApp()) throw error
      if (generation === this._generation) this._startAfresh()
      return write(undefined)
    }
    const readAndWrite = (mayReadAgain = true): Promise<void> | undefined => {
      let found: Stored | Promise<Stored>
      try {
        found = this._read()
      } catch (error) {
        return writeOver(error)
      }
      if (!isPromise(found)) return write(found)
      const isTurnOver = timeTurn()
      // A tab that was frozen meanwhile has lost its turn, and what it has read is old.
      const writeInTurn = (stored: Stored): Promise<void> | undefined =>
        mayReadAgain && isTurnOver() ? readAndWrite(false) : write(stored)
      return (found as Promise<Stored>).then(writeInTurn, writeOver)
    }
    return this._isAsync ? inTurn(this._options().name, async () => readAndWrite()) : readAndWrite()
  }

  private _hasChanges(): boolean {
    const { _unsaved: unsaved } = this._changes
    const { _queries: queries } = selectToSave(this._runtime, this._options())
    for (const node of unsaved.keys()) if (!queries.includes(node)) unsaved.delete(node)
    const isNew = (node: QueryNode): boolean =>
      !this._saved._queries.includes(node) && node._toSaved().entries.length > 0
    return !!this._logout || this._hasEntryChanges() || queries.some(isNew) || this._hasPlainChanges()
  }

  private _plan(found: Stored): Plan | undefined {
    return planSave(this, this._options(), found)
  }

  /** Gives a promise only if it is not done yet. */
  private _carryOut(plan: Plan | undefined): Promise<void> | undefined {
    const { _saved: before, _logout: logout } = this
    const { storage, name } = this._options()
    this._changes._unsaved.clear()
    if (!plan) return
    const recover = (error: unknown): Promise<void> =>
      writeWhatFits(plan._parts, error, plan._write).catch(async (failure) => {
        this._saved = { ...before, _queries: [] }
        this._logout ??= logout
        // A storage that takes no write may still let go of the old user's data.
        if (logout?._isOwn) {
          await storage?.removeItem(name)
          this._startAfresh()
        }
        throw failure
      })
    this._noteSave(name)
    this._saved = plan._after
    this._logout = undefined
    try {
      const written = plan._write([])
      if (isPromise(written)) return Promise.resolve(written).then(ignore, recover)
    } catch (error) {
      return recover(error)
    }
  }
}
