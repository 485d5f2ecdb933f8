import type { StoredCall } from './stored-call.js'

/** The first call of each subject, among those that it has been given. */
export class Lines {
  private readonly _first = new Map<string | undefined, StoredCall>()

  /** A tab that lacks a call's effect cannot follow its subject to a saved id, so the name of its line counts too. */
  _aheadOf({ _subject: subject, _record: record }: StoredCall): StoredCall | undefined {
    return this._first.get(subject) ?? this._first.get(record.line)
  }

  _add(stored: StoredCall): void {
    for (const name of [stored._subject, stored._record.line])
      if (name !== undefined && !this._first.has(name)) this._first.set(name, stored)
  }
}
