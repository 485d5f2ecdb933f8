import type { Creation, Creations } from '../effect/creations.js'
import { creationOf } from '../effect/relations.js'
import { abortError } from '../platform/errors.js'
import { fromWire } from '../platform/wire-error.js'
import { encodeKey } from '../query/key.js'
import type { Backlog } from './backlog.js'
import type { CallRecord, Ending } from './format.js'
import type { Cause, StoredCall } from './stored-call.js'

/** Tells the store what has become of the ids that an outbox's calls create. */
export class Ids {
  private readonly _backlog: Backlog
  private readonly _creations: Creations
  /** What each call last said of its id. A later call with that id takes over. */
  private readonly _said = new WeakMap<StoredCall, Creation>()
  /** The saved ids that this outbox has a receipt for. */
  private readonly _filed = new WeakSet<Creation>()

  constructor(backlog: Backlog, creations: Creations) {
    this._backlog = backlog
    this._creations = creations
  }

  /** Whether the id has been saved elsewhere than in this outbox. */
  _isForeign(id: string): boolean {
    const creation = this._creations._get(id)
    return creation?._savedId !== undefined && !this._filed.has(creation)
  }

  /** A call's subject with the saved ids in it. It is worked out from the text, for a tab that lacks the effect. */
  _subjectOf({ subject, needs = [], effect }: CallRecord): string | undefined {
    return needs.reduce((text, id) => {
      const savedId = this._creations._get(id)?._savedId ?? id
      // The id is a whole string of the subject, or a part of one.
      const parts = text?.split(encodeKey(id, effect)).map((part) => part.split(id).join(`${savedId}`))
      return parts?.join(encodeKey(savedId, effect))
    }, subject)
  }

  _isLatestCreator(stored: StoredCall): boolean {
    const { creates } = stored._record
    return !!creates && this._said.has(stored) && this._said.get(stored) === this._creations._get(creates.id)
  }

  /** The id is coming, unless the call is parked. */
  _announce(stored: StoredCall): void {
    const { creates } = stored._record
    if (!creates) return
    const creation = { _isTemporary: creates.isTemporary, _failure: stored._cause }
    this._said.set(stored, creation)
    this._creations._set(creates.id, creation)
  }

  _announceCause(stored: StoredCall): void {
    if (this._isLatestCreator(stored) && this._said.get(stored)?._failure !== stored._cause)
      this._announce(stored)
  }

  /** The calls that need a cancelled one's id go with it only as it happens. One that is made later is parked. */
  _announceEnd(record: CallRecord, ending: Ending, thrown?: Error, isNow?: boolean): void {
    const { creates, effect } = record
    // A call that an owner has inherited may need an id that was created for nobody.
    if (!creates || !(this._backlog._isOwn(record) || record.owner === null)) return
    if (ending.how === 'succeeded') {
      const creation = creationOf(effect, creates, ending.savedId)
      this._filed.add(creation)
      this._creations._set(creates.id, creation)
      return
    }
    const error = thrown ?? (ending.error ? fromWire(ending.error) : abortError(effect))
    const failure: Cause = { _error: error, _reporters: ending.reporters }
    const creation = { _isTemporary: creates.isTemporary, _failure: failure }
    this._creations._set(creates.id, creation, isNow && ending.how !== 'refused')
  }

  /** This tab will not send the call, so those that need its id must not wait for it. */
  _giveUp(stored: StoredCall): void {
    const { creates, effect } = stored._record
    if (!creates || !this._isLatestCreator(stored)) return
    const failure = { _error: abortError(effect) }
    this._creations._set(creates.id, { _isTemporary: creates.isTemporary, _failure: failure })
  }
}
