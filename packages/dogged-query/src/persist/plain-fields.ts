import { isEqual } from '../platform/share.js'
import type { AnyState } from '../store/node.js'
import { isSavedForm } from '../store/saved-form.js'
import { fieldsWhere } from './selection.js'

/** A value with its text, which shows what has been changed in place. */
function fingerprint(value: unknown): unknown {
  const spread = (_name: string, part: unknown): unknown =>
    part instanceof Map || part instanceof Set ? [...part] : part
  try {
    return [value, JSON.stringify(value, spread)]
  } catch {
    return value
  }
}

/** The saved fields that are not queries, as they were at one save. A tab writes only those that it has changed since. */
export class PlainFields {
  private readonly _prints: Map<string, unknown>
  /** Those whose presence in the storage is wrong: they have never been stored, or are no longer to be. */
  readonly _misplaced: string[]

  constructor(fields: AnyState = {}, misplaced: string[] = []) {
    this._prints = new Map(Object.entries(fields).map(([name, value]) => [name, fingerprint(value)]))
    this._misplaced = misplaced
  }

  /** How they stand once `_applyTo` has been stored. */
  _after(fields: AnyState, isThorough: boolean): PlainFields {
    return new PlainFields(fields, isThorough ? [] : this._misplaced)
  }

  /** The names of the fields that have changed, come or gone. */
  _changedIn(fields: AnyState): string[] {
    return [...new Set([...this._prints.keys(), ...Object.keys(fields)])].filter(
      (name) => !(name in fields) || !isEqual(this._prints.get(name), fingerprint(fields[name])),
    )
  }

  /** `stored`, with the changes that `fields` has. With `isThorough` the misplaced fields are put right too. */
  _applyTo(stored: AnyState | undefined, fields: AnyState, isThorough: boolean): AnyState {
    const state = fieldsWhere(stored, (value, name) => !isSavedForm(value) || name in fields)
    // One that another tab has stored meanwhile is that tab's to change.
    const misplaced = this._misplaced.filter((name) => isThorough && !(name in fields && name in state))
    for (const name of [...misplaced, ...this._changedIn(fields)]) {
      if (name in fields) state[name] = fields[name]
      else delete state[name]
    }
    return state
  }
}
