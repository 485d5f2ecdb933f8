import { ignore, warn } from '../platform/errors.js'
import { isKeyOf } from './record.js'
import type { OutboxStorage } from './storage.js'

export const byKey = ([left]: readonly [string, unknown], [right]: readonly [string, unknown]): number =>
  left < right ? -1 : 1

/** One outbox's part of a storage. It is used one step at a time, so that its order is that of the calls. */
export class RecordStore {
  readonly _name: string
  readonly _storage: OutboxStorage
  /** Records that are not to be sent though the storage lists them: unreadable, or done with. */
  readonly _skipped = new Set<string>()
  _lastStep: Promise<unknown>

  constructor(name: string, storage: OutboxStorage, opening: Promise<unknown>) {
    this._name = name
    this._storage = storage
    this._lastStep = opening
  }

  _step<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const done = this._lastStep.then(step)
    this._lastStep = done.catch(ignore)
    return done
  }

  /** The text of each record, in the order of sending. */
  async _records(): Promise<Map<string, string>> {
    return new Map(
      [...(await this._storage.entries())].filter(([key]) => isKeyOf(this._name, key)).sort(byKey),
    )
  }

  async _delete(key: string): Promise<void> {
    try {
      await this._storage.del(key)
    } catch (error) {
      this._skipped.add(key)
      warn(`could not remove the outbox record "${key}"`, error)
    }
  }

  _empty(): void {
    this._step(async () => {
      for (const key of (await this._records()).keys()) await this._delete(key)
    }).catch((error) => warn(`could not empty the outbox "${this._name}"`, error))
  }
}
