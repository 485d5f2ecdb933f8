import type { Entry } from '../query/entry.js'
import type { QueryNode } from '../query/query-node.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isSavedForm, readSavedForm, type SavedEntry, savedForm } from '../store/saved-form.js'
import { type EntryChanges, type KeyChanges, mergeEntries } from './entry-changes.js'
import { PlainFields } from './plain-fields.js'
import { fieldsWhere, type Options, type Stored, selectToSave } from './selection.js'
import type { Part } from './write-what-fits.js'

/** What this tab takes to be in the storage. */
export interface Saved {
  /** The storage as it was last seen, less its saved forms. */
  readonly _stored?: Stored
  readonly _plain: PlainFields
  /** The queries of which only the changes need writing. */
  readonly _queries: QueryNode[]
  /** What `migrate` and `merge` have made of the forms of unbound fields, which is not stored yet. */
  readonly _revised?: AnyState
}

/** A logout that has yet to reach the storage. */
export interface Logout {
  /** By the store's clock. */
  readonly _at: number
  /** Otherwise this tab only follows another's. */
  readonly _isOwn: boolean
}

/** What a tab brings to a save. */
export interface Tab {
  readonly _runtime: Runtime
  readonly _saved: Saved
  readonly _changes: EntryChanges
  readonly _logout: Logout | undefined
  /** Whether the save is of the app's own doing. */
  _isByApp(): boolean
  /** Whether another tab has logged out then, and this one still has what it had before. */
  _isUnseen(loggedOutAt: number | undefined): boolean
}

/** One write, ready to be made. */
export interface Plan {
  readonly _parts: Part[]
  _write(leftOut: Part[]): unknown
  readonly _after: Saved
}

/** A logout noted further ahead than this, in ms, dates from before the clock was put back. */
const CLOCK_SLACK = 1000

/** Lays a tab's changes among what it has `found` in the storage. Gives nothing if that is to be left alone. */
export function planSave(tab: Tab, options: Options, found: Stored): Plan | undefined {
  const { _saved: saved, _logout: logout, _changes: changes } = tab
  const isByApp = tab._isByApp()
  const isOtherVersion = typeof found?.version === 'number' && found.version !== options.version
  // Another release has taken the storage over since this one read it.
  if (isOtherVersion && !isByApp && found.version !== saved._stored?.version) return

  const noted = found?.doggedQueryLogout ?? 0
  const storedLogout = noted < Date.now() + CLOCK_SLACK ? noted : 0
  const isErasing = logout && (logout._isOwn || logout._at > storedLogout)
  const loggedOutAt = Math.max(logout?._at ?? 0, storedLogout)
  const isBehind = tab._isUnseen(loggedOutAt)
  // Two tabs' clocks agree only to the millisecond.
  const isVoid = (entry: Entry): boolean =>
    isBehind ? changes._oldestIn(entry) < Math.floor(loggedOutAt) + 1 : entry._began < Math.floor(loggedOutAt)

  const stored = isOtherVersion ? undefined : found?.state
  const forms = isErasing ? {} : fieldsWhere(stored, isSavedForm)
  const selected = selectToSave(tab._runtime, options, { ...forms, ...(!isBehind && saved._revised) })
  // A tab that is behind a logout writes only the fields that it has changed: any other may hold the old session.
  const baseline = isOtherVersion && !isBehind ? new PlainFields() : saved._plain
  const isThorough = !isBehind && (isByApp || !(found || saved._stored))
  const plain = baseline._applyTo(stored, selected._plain, isThorough)
  const next = {
    state: plain,
    version: options.version,
    ...(loggedOutAt && { doggedQueryLogout: loggedOutAt }),
  }

  const changesOf = (node: QueryNode): KeyChanges => {
    const all = !isOtherVersion && saved._queries.includes(node) ? [] : node._toSaved().entries
    return new Map([...all.map(({ key }) => [key, 0] as const), ...(changes._unsaved.get(node) ?? [])])
  }
  const kept = new Map<string, SavedEntry[]>()
  const parts: Part[] = Object.keys(plain)
    .filter((name) => plain[name] !== stored?.[name])
    .map((name) => ({ _field: name, _value: plain[name] }))
  for (const node of selected._queries) {
    const { _name: name } = node
    const [stay, added] = mergeEntries(node, readSavedForm(forms[name]) ?? [], changesOf(node), isVoid)
    kept.set(name, stay)
    for (const entry of added) parts.push({ _field: name, _key: entry.key, _value: entry })
  }

  const write = (leftOut: Part[]): unknown => {
    const state = { ...plain, ...selected._unbound }
    const isLeftOut = new Set(leftOut)
    for (const { _field: name, _key: key } of leftOut) if (!key) state[name] = stored?.[name]
    for (const [name, entries] of kept) {
      const added = parts.filter((part) => part._field === name && !isLeftOut.has(part))
      state[name] = savedForm([...entries, ...added.map((part) => part._value as SavedEntry)])
    }
    return options.storage?.setItem(options.name, { ...next, state })
  }
  const after = {
    _stored: next,
    _plain: baseline._after(selected._plain, isThorough),
    _queries: selected._queries,
  }
  return { _parts: parts, _write: write, _after: after }
}
