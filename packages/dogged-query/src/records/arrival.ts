import type { Entry, Origin } from '../query/entry.js'
import { type Copies, type Fields, merger, sizeOf } from './merge.js'
import { HALF_STEP, type HeldRecord, OF_NO_AGE } from './record.js'
import { Revision } from './revision.js'

/** For a write that only brings an entry in line with its records. */
export const FROM_RECORD: Origin = { _source: 'record' }

const always = (): boolean => true

/** A record's fields, less those of which the server may have cut one copy short, with `null` or `[]`. */
const uncut = (fields: Fields | undefined, copy: Fields): Fields | undefined =>
  fields &&
  Object.fromEntries(Object.entries(fields).filter(([name, value]) => !sizeOf(value) === !sizeOf(copy[name])))

/**
 * Has each record take in what its copies in a new value tell, and gives the corrections that those copies need.
 * `before` has the copies of the entry's present value, and `streamed` those of a stream's last item.
 */
export function takeInCopies(
  entry: Entry,
  origin: Origin,
  copies: Copies<HeldRecord>,
  before: Copies | undefined,
  streamed: Copies | undefined,
): Revision {
  const { _source: source } = origin
  const run = entry._handle?._run
  const isReply = source === 'fetch'
  const isStream = source === 'stream'
  const isHandOver = source === 'hand-over'
  const isFromElsewhere = isHandOver || source === 'tab'
  const isDerived = origin === FROM_RECORD || source === 'seed'
  // One more page comes as an edit of those held, but is a reply like any other.
  const began = isDerived
    ? OF_NO_AGE
    : (origin._asOf ?? origin._began ?? (isReply ? run?._sentAt : undefined))
  // What the app sets from a saved form has `_extra`, and is as old as that says.
  const isEdit = began === undefined || source === 'travel' || (source === 'app' && !origin._extra)
  // The rows of a whole reply that have not changed are still its word on their records.
  const isWhole = !isEdit && !isStream && origin._began !== undefined
  const merge = merger(copies, { _grows: true })
  const revision = new Revision(copies)
  const met = new Set<HeldRecord>()
  /** The records whose copies in this value may disagree. */
  const unsettled = new Set<HeldRecord>()

  /** Says whether the copy is right as it is. */
  const learn = (copy: Fields, record: HeldRecord, sentAt: number, isRepeat: boolean): boolean => {
    // A long poll answers with the present, however long ago it was sent.
    const isPresent = isReply && run?._policy._isHeldOpen && sentAt >= record._changedAt
    // Of two copies in one value, the first that is held wins.
    const at = (isPresent ? Math.max(sentAt, record._toldAt()) : sentAt) - (isRepeat ? HALF_STEP : 0)
    const isInDoubt = !isDerived && record._isInDoubt()
    if (isStream && isInDoubt) {
      // It cannot be asked again, so what it says of the changed fields is kept in case the write fails.
      const isOutdated = (field: string): boolean => record._isVersionBehind && record._stampOf(field) > at
      record._doAfterWrites(entry, () => record._learn(copy, at, merge, isOutdated))
      return record._learn(copy, at, merge, (field) => record._isPatched(field))
    }
    // A reply that overlaps a write may or may not have its change.
    const mayPredateWrite = (origin._hasOlderParts ? 0 : at) < record._writtenAt
    const order = mayPredateWrite ? record._compareVersion(copy) : 0
    const isLate = !isDerived && mayPredateWrite && (!order || (order > 0 && record._isVersionBehind))
    const { _index: index } = record._node
    // No request was in flight for it here, so a record that has changed since may have been forgotten.
    if (isFromElsewhere && at < index._orphans._forgottenAt) index._invalidateSoon(entry)
    const isRight = record._learn(copy, at, merge, isInDoubt || isLate ? always : undefined)
    if (isDerived || isStream) return isRight
    if (record._isInDoubt()) record._doAfterWrites(entry, () => index._invalidateSoon(entry))
    else if (!isRight && (isLate || isHandOver)) index._invalidateSoon(entry)
    return isRight
  }

  for (const [copy, record] of copies as Map<Fields, HeldRecord>) {
    const { _fields: known } = record
    if (!isWhole && before?.has(copy)) continue
    // A stream that gathers its items yields the old ones again, and those are no news.
    if (streamed?.has(copy)) revision._edit(copy, known)
    else if (isEdit) record._edit(copy, merge)
    else {
      const isRepeat = met.has(record)
      met.add(record)
      const isRight = learn(copy, record, began, isRepeat)
      if (isRepeat || isDerived) {
        if (!isRight || record._fields !== known) unsettled.add(record)
      } else if (!isRight) revision._edit(copy, record._fields)
    }
  }
  if (unsettled.size) {
    for (const [copy, record] of copies as Map<Fields, HeldRecord>) {
      if (!unsettled.has(record)) continue
      const { _projection: projection } = record._node._index
      const fields = origin === FROM_RECORD ? projection._newsFor(entry, copy, record) : record._fields
      revision._edit(copy, uncut(fields, copy))
    }
  }
  return revision
}
