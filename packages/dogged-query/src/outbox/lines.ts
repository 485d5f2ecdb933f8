import type { StoredCall } from './stored-call.js'

/** The first call of each subject, among those that it has been given. */
export class Lines {
  private readonly _first = new Map<string | undefined, StoredCall>()

  _aheadOf({ _subject: subject }: StoredCall): StoredCall | undefined {
    return this._first.get(subject)
  }

  _add(stored: StoredCall): void {
    if (stored._subject !== undefined && !this._aheadOf(stored)) this._first.set(stored._subject, stored)
  }
}
