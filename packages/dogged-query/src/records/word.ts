// Every row of a reading, and every change to a record, is a word on that record's fields.

import {
  byVersion,
  type Change,
  changesIn,
  contains,
  MOST_CHANGES,
  NEVER,
  names,
  outranks,
  type Reading,
  unaccounted,
} from '../ledger/reading.js'
import type { QueryNode } from '../query/query-node.js'
import type { RecordsNode } from './records-node.js'
import type { Fields, Shapes } from './shapes.js'

/** The query whose reading a word is part of. */
export interface Teller {
  readonly _node: QueryNode
  readonly _key: string
  /** It was fetched because of another query's word, or for a key that may be another user's, and so causes no fetch itself. */
  readonly _isEcho: boolean
  /** It was fetched for new upstream values, and so sends no dependent query round again. */
  readonly _isDownstream: boolean
}

export interface Word {
  readonly _fields: Fields
  /** What is known of it. The reading has no value of its own, so the rows of one reply share it. */
  readonly _reading: Reading
  /** Counts up through the store, so that a copy can tell which words it has yet to see. */
  readonly _serial: number
  /** What the same query said last time, or what the updater was given. */
  readonly _before?: Fields | undefined
  readonly _teller?: Teller | undefined
  /** Its copy is inside another, where a server may cut a relation short with `null`. */
  readonly _isInner?: boolean | undefined
  /** The fields of its row that are of another reading, each with that one. */
  readonly _borrowed?: ReadonlyMap<string, Reading> | undefined
  /** Another store may have given its row a fuller form, so it says nothing of the shape that its query sends. */
  readonly _isSecondHand?: boolean
  /** An updater made it, so what it sets or deletes goes for every copy. */
  readonly _isEdit?: boolean
  readonly _isResult?: boolean
  /** It has come by a note, with only the fields that it speaks of. */
  readonly _isPart?: boolean
}

/** A reading with no value. */
export const between = (
  from: number,
  to: number,
  rank?: number,
  has?: readonly Change[],
  doubts?: Pick<Reading, '_forgotten' | '_pending'>,
): Reading => ({
  _value: undefined,
  _from: from,
  _to: to,
  _updatedAt: 0,
  _source: 'record',
  _rank: rank,
  _has: has,
  _forgotten: doubts?._forgotten,
  _pending: doubts?._pending,
})

/** The write that made the word, which then ranks as of that write's end. A push takes no time, and is none. */
export function writeOf({ _reading: reading, _isEdit: isEdit }: Word): Change | undefined {
  const last = reading._has?.at(-1)
  return last && (isEdit || last._to === reading._rank) && last._from < last._to ? last : undefined
}

const lastChangeOf = (word: Word): Change | undefined => changesIn(word._reading).at(-1)

const overlap = (left: Change, right: Change): boolean => left._from <= right._to && right._from <= left._to

/** Of two writes that overlap, the later call shows. */
export const isOnTop = (write: Change, other: Change): boolean =>
  write._order > other._order && overlap(write, other)

/** A write ranks as of its end, but its version speaks for all of its window. */
export const versionLead = ({ _reading: left }: Word, { _reading: right }: Word): number =>
  left._version === undefined
    ? 0
    : byVersion({ ...left, _rank: left._from }, { ...right, _rank: right._from })

/** As the ledger ranks readings, but of two writes that overlap the later call wins, and a result beats its updater. */
export function prevails(next: Word, present: Word): boolean {
  const lead = versionLead(next, present)
  if (lead || next._reading === present._reading) return lead > 0
  const write = writeOf(next)
  const other = writeOf(present)
  if (write && write._order === other?._order) return !!next._isResult || !present._isResult
  const last = lastChangeOf(present)
  // What an updater has made of a word is later than that, whatever their stamps.
  if (next._isEdit && write && last && names(next._reading._has, last)) return true
  if (write && other && overlap(write, other)) return write._order > other._order
  if (outranks(next._reading, present._reading)) return true
  // Two tabs may push in the same instant, and both must keep the same push.
  return !outranks(present._reading, next._reading) && `${lastChangeOf(next)?._id}` > `${last?._id}`
}

/** Another store's updater ran on what that store knew. Its word ranks as of its write, but may lack what is known here. */
export function wouldLose(next: Word, present: Word, name: string, shapes: Shapes): boolean {
  if (!next._isPart || !next._isEdit || !writeOf(next)) return false
  if (shapes._agreeOn(name, next._before, present._fields)) return false
  const known = changesIn(present._reading).slice(1 - MOST_CHANGES)
  return known.some((change) => contains(next._reading, change) !== 'yes')
}

/** Whether only the server can say what a field is, now that `winner` has taken it from `loser`. */
export function leavesDoubt(winner: Word, loser: Word, name: string, node: RecordsNode): boolean {
  const { _shapes: shapes } = node._index
  const write = writeOf(winner)
  const other = writeOf(loser)
  if (winner._serial === loser._serial || versionLead(winner, loser)) return false
  if (write && write._order === other?._order) return false
  const isBuiltOn = !!winner._isEdit && shapes._agreeOn(name, winner._before, loser._fields)
  if (winner._isEdit && write && other)
    return overlap(write, other) || !(isBuiltOn || names(winner._reading._has, other))
  if (isBuiltOn) return false
  // What an updater has made may only happen to equal a reading that had the change already.
  if (write && !winner._isResult && !other && contains(loser._reading, write) === 'unknown') return true
  if (shapes._agreeOn(name, winner._fields, loser._fields)) return false
  // A push counts as new, since the next one tells of anything later. No push has told of the time before this page.
  const last = lastChangeOf(winner)
  const isPush = !other && last && last._from === last._to && last._to >= node._runtime._session._openedAt
  return !isPush && unaccounted(loser._reading, winner._reading) > NEVER
}
