import { warn } from '../platform/errors.js'
import type { QueryNode } from '../query/query-node.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isSavedForm, readSavedForm, type SavedEntry, savedForm } from '../store/saved-form.js'
import { followEntryChanges, type KeyChanges, mergeEntries } from './entry-changes.js'
import { PlainFields } from './plain-fields.js'
import { fieldsWhere, type Options, type Stored, selectToSave } from './selection.js'
import { type Addition, isPromise, writeWhatFits } from './write-what-fits.js'

/** What this tab takes to be in the storage. */
interface Saved {
  /** The storage as it was last seen, less its saved forms. */
  readonly _stored?: Stored
  readonly _plain: PlainFields
  /** The queries of which only the changes need writing. */
  readonly _queries: QueryNode[]
  /** What `migrate` and `merge` have made of the forms of unbound fields, which is not stored yet. */
  readonly _revised?: AnyState
}

/** One write, ready to be made. */
interface Plan {
  readonly _additions: Addition[]
  _write(additions: Addition[]): unknown
  readonly _after: Saved
}

/** A logout noted further ahead than this, in ms, dates from before the clock was put back. */
const CLOCK_SLACK = 1000

const withoutForms = (stored: Stored): Stored =>
  stored && { ...stored, state: fieldsWhere(stored.state, (value) => !isSavedForm(value)) }

/** Writes what has changed in this tab into whatever the storage holds by then, which other tabs may have written. */
export class Saver {
  /** Whether the storage answers later. */
  _isAsync = false
  readonly _changes: Map<QueryNode, KeyChanges>
  private readonly _runtime: Runtime
  private readonly _options: () => Options
  private _saved: Saved = { _plain: new PlainFields(), _queries: [] }
  /** Set until a logout has reached the storage: the time to note there, or 0 for another tab's. */
  private _logout: number | undefined
  private _saving: Promise<void> | undefined
  private _isBusy = false
  private _isOwed = false

  constructor(runtime: Runtime, options: () => Options) {
    this._runtime = runtime
    this._options = options
    this._changes = followEntryChanges(runtime)
  }

  _read(): Stored | Promise<Stored> {
    const { storage, name } = this._options()
    const stored = storage?.getItem(name)
    this._isAsync = isPromise(stored)
    return stored as Stored
  }

  /** Takes the present state to be what `stored` holds, but for the plain fields that are `unsaved`. */
  _startFrom(stored: Stored, unsaved: Set<string>, revised?: AnyState): void {
    const { _queries: queries, _plain: plain } = selectToSave(this._runtime, this._options())
    const known = withoutForms(stored)
    const saved = { ...plain }
    const state = known?.state ?? {}
    const misplaced = Object.keys({ ...plain, ...state }).filter((name) => name in plain !== name in state)
    // No value equals a new symbol, so these count as changed, even if they are gone.
    for (const name of unsaved) if (name in plain || name in state) saved[name] = Symbol()
    this._saved = {
      _stored: known,
      _plain: new PlainFields(saved, misplaced),
      _queries: queries,
      _revised: revised,
    }
  }

  /** Takes nothing to be stored. */
  _startAfresh(): void {
    this._saved = { ...this._saved, _plain: new PlainFields(), _queries: [] }
  }

  _noteLogout(at: number): void {
    const { _stored: known } = this._saved
    this._logout = Math.max(at, this._logout ?? 0)
    this._saved = { ...this._saved, _revised: undefined }
    // The page may be gone before a slow storage has been read again, so what is known of it is cleaned at once.
    if (at && this._isAsync && known) this._guard(async () => this._plan(known)?._write([]))
  }

  _unsavedFields(): string[] {
    return this._saved._plain._changedIn(selectToSave(this._runtime, this._options())._plain)
  }

  _hasPlainChanges(): boolean {
    return this._unsavedFields().length > 0
  }

  /** With a storage that answers at once, it is done when this returns. `justRead` spares it a read. */
  _save(justRead?: Stored): Promise<void> | undefined {
    this._isOwed = true
    if (!this._isBusy) this._saving = this._guard(() => this._saveWhileOwed(justRead))
    return this._saving
  }

  private async _guard(work: () => Promise<unknown>): Promise<void> {
    await work().catch((error) => warn(`could not save "${this._options().name}"`, error))
  }

  private async _saveWhileOwed(justRead: Stored): Promise<void> {
    let known = justRead
    this._isBusy = true
    try {
      while (this._isOwed) {
        this._isOwed = false
        if (!this._hasChanges()) continue
        let stored: Stored
        try {
          const read = known === undefined ? this._read() : known
          known = undefined
          stored = isPromise(read) ? ((await read) as Stored) : read
        } catch {
          // What cannot be read is replaced.
          this._startAfresh()
        }
        const writing = this._carryOut(this._plan(stored))
        if (writing) await writing
      }
    } finally {
      this._isBusy = false
    }
  }

  private _hasChanges(): boolean {
    const { _queries: queries } = selectToSave(this._runtime, this._options())
    for (const node of this._changes.keys()) if (!queries.includes(node)) this._changes.delete(node)
    const isUnsaved = (node: QueryNode): boolean =>
      !this._saved._queries.includes(node) && node._toSaved().entries.length > 0
    return (
      this._logout !== undefined ||
      this._changes.size > 0 ||
      queries.some(isUnsaved) ||
      this._hasPlainChanges()
    )
  }

  private _plan(found: Stored): Plan | undefined {
    const options = this._options()
    const { _logout: logout } = this
    const isByApp = !!logout || this._hasPlainChanges()
    const isOtherVersion = typeof found?.version === 'number' && found.version !== options.version
    // Another release has taken the storage over since this one read it.
    if (isOtherVersion && !isByApp && found.version !== this._saved._stored?.version) return
    if (isOtherVersion) this._startAfresh()
    const saved = this._saved
    const stored = isOtherVersion ? undefined : found?.state
    const forms = logout === undefined ? fieldsWhere(stored, isSavedForm) : {}
    const noted = logout || found?.doggedQueryLogout || Infinity
    const loggedOutAt = noted < Date.now() + CLOCK_SLACK ? noted : undefined
    const selected = selectToSave(this._runtime, options, { ...forms, ...saved._revised })
    const isThorough = isByApp || !(found || saved._stored)
    const plain = saved._plain._applyTo(stored, selected._plain, isThorough)
    const next = {
      state: plain,
      version: options.version,
      ...(loggedOutAt && { doggedQueryLogout: loggedOutAt }),
    }

    const kept = new Map<string, SavedEntry[]>()
    const additions = selected._queries.flatMap((node) => {
      const { _name: name } = node
      const [stay, added] = mergeEntries(
        node,
        readSavedForm(forms[name]) ?? [],
        this._changesOf(node),
        loggedOutAt,
      )
      kept.set(name, stay)
      return added.map((entry): Addition => [name, entry])
    })
    const write = (added: Addition[]): unknown => {
      const state = { ...plain, ...selected._unbound }
      for (const [name, entries] of kept) {
        state[name] = savedForm([
          ...entries,
          ...added.flatMap(([field, entry]) => (field === name ? entry : [])),
        ])
      }
      return options.storage?.setItem(options.name, { ...next, state })
    }
    const after = {
      _stored: next,
      _plain: saved._plain._after(selected._plain, isThorough),
      _queries: selected._queries,
    }
    return { _additions: additions, _write: write, _after: after }
  }

  private _changesOf(node: QueryNode): KeyChanges {
    const all = this._saved._queries.includes(node) ? [] : node._toSaved().entries
    return new Map([...all.map(({ key }) => [key, 0] as const), ...(this._changes.get(node) ?? [])])
  }

  /** Gives a promise only if it is not done yet. */
  private _carryOut(plan: Plan | undefined): Promise<unknown> | undefined {
    const { _saved: before, _logout: logout } = this
    this._changes.clear()
    if (!plan) return
    const recover = (error: unknown): Promise<void> =>
      writeWhatFits(plan._additions, error, plan._write).catch((failure) => {
        this._saved = { ...before, _queries: [] }
        this._logout ??= logout
        throw failure
      })
    this._saved = plan._after
    this._logout = undefined
    try {
      const written = plan._write(plan._additions)
      if (isPromise(written)) return Promise.resolve(written).catch(recover)
    } catch (error) {
      return recover(error)
    }
  }
}
