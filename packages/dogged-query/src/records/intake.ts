// The copies in a new value take the places of those in the last, and tell their records what is new.

import { type Change, NEVER, type Reading, SLACK } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import { isOfPresentKey } from '../query/dependencies.js'
import type { Copy } from './copy.js'
import type { Holder } from './holder.js'
import { type Borrowed, hearNote } from './notes.js'
import type { HeldRecord } from './record.js'
import type { Tree } from './tree.js'
import { between, prevails, type Teller, type Word } from './word.js'

export interface News {
  readonly _reading: Reading
  /** The value was made from the last one, so only what differs is news. */
  readonly _isChange: boolean
  readonly _teller?: Teller
  /** By position, the copies that a stream has yielded before. */
  readonly _repeats?: boolean[] | undefined
  readonly _borrowed?: Borrowed | undefined
  /** Without a teller, it is a field of this record that has brought the copies. */
  readonly _outer?: HeldRecord
}

/** The same reading under other names, since its write may have a patch of these records that is yet to come. */
export const apart = (reading: Reading): Reading => ({
  ...reading,
  _has: reading._has?.map((change) => ({ ...change, _id: `in ${change._id}` })),
})

/** Takes in the notes of a holder's new base, and gives what its rows tell. With `change`, that has made it of the last. */
export function newsOf(holder: Holder, base: Reading, change?: Change, repeats?: boolean[]): News {
  const { _entry: entry } = holder
  const inputs = holder._base?._inputs
  // Two synced tabs with different keys would otherwise send each other round without end.
  const mayBeAnothers = !entry._node._runtime._session._options.owner && !isOfPresentKey(entry)
  const teller: Teller = {
    _node: entry._node,
    _key: entry._key,
    _isEcho: mayBeAnothers || (!change && !!base._isEcho),
    _isDownstream: Array.isArray(inputs) && !sameItems(inputs, base._inputs as unknown[]),
  }
  if (!change) {
    const reading = between(base._from, base._to, base._rank, base._has, base)
    const borrowed: Borrowed | undefined = base._revisedAt ? new Map() : undefined
    for (const note of (borrowed && base._notes?.()) ?? []) hearNote(holder._index, note, borrowed)
    return { _reading: reading, _isChange: false, _teller: teller, _repeats: repeats, _borrowed: borrowed }
  }
  // A write ranks as of its end, and a read, such as one more page, as of its start.
  const rank = change._order > 0 ? change._to : change._from
  const pending = base._pending === holder._base?._pending ? undefined : base._pending
  return {
    _reading: apart(between(change._from, base._to, rank, [change], { _pending: pending })),
    _isChange: true,
    _teller: teller,
  }
}

/** `behind` has the old copies with words to see. Without `news` the new copies tell nothing. */
export function takeInCopies(tree: Tree<Copy>, old: Tree<Copy>, behind?: Set<Copy>, news?: News): void {
  const unchanged = new Map(news?._isChange === false ? [] : old._copies.map((copy) => [copy._value, copy]))
  for (const copy of old._copies) copy._record._drop(copy)
  // These go first, so that they hear of what the others tell.
  for (const copy of unchanged.size ? tree._copies : []) {
    const same = unchanged.get(copy._value)
    if (!same) continue
    copy._succeed(same, same._word)
    copy._record._add(copy, !behind?.has(same) && !copy._record._removal)
  }
  const serial = tree._copies[0]?._holder._index._nextSerial() ?? 0
  tree._copies.forEach((copy, position) => {
    const { _record: record } = copy
    if (record._writes?._log.length) copy._holder._notePatched(record)
    if (unchanged.size && unchanged.has(copy._value)) return
    const was = old._copies.length ? predecessorOf(copy, old) : undefined
    // A record that a field brings in is known better by its own copies, if it has any.
    const isNews = news?._teller
      ? !news._repeats?.[position]
      : news?._outer !== record && !record._removal && (was || !record._latest)
    copy._succeed(was, was?._word)
    record._ref?._noteChange()
    record._add(copy, !!news && !!isNews && tell(copy, was, news, serial))
  })
  for (const { _record: record } of old._copies) record._node._index._sweepSoon(record)
}

const predecessorOf = (copy: Copy, old: Tree<Copy>): Copy | undefined =>
  old._copiesOf(copy._record).find((other) => other._slot() === copy._slot())

const ownNames = (word: Word): string[] =>
  Object.keys(word._fields).filter((name) => !word._borrowed?.has(name))

/** A change has what it was made of, and another tab may have folded a write into that which is still pending here. */
function readingOfChange(record: HeldRecord, reading: Reading): Reading {
  const log = record._writes?._log
  if (!log?.length) return reading
  const known = new Set(record._names().flatMap((name) => record._wordOn(name)?._reading._has ?? []))
  const had = [...known].filter(({ _id: id }) => log.some((patch) => patch._write._id === id))
  return had.length ? { ...reading, _has: [...had, ...(reading._has ?? [])] } : reading
}

/** Says whether the copy is right as it is. */
function tell(copy: Copy, was: Copy | undefined, news: News, serial: number): boolean {
  const { _record: record, _value: row, _holder: holder } = copy
  const changed = news._isChange && !record._removal ? was?._value : undefined
  const borrowed = news._borrowed?.get(record)
  const reading = changed ? readingOfChange(record, news._reading) : news._reading
  const word: Word = {
    _fields: row,
    _reading: record._node._withVersion(reading, row, changed),
    _serial: serial,
    _before: was?._word?._isSecondHand ? undefined : (was?._word?._fields ?? changed),
    _teller: news._teller,
    _isInner: copy._isInner,
    _borrowed: borrowed,
    _isSecondHand: !!news._borrowed || news._reading._to - news._reading._from >= SLACK,
  }
  if (changed) {
    // To lack a field that only an updater gave this copy says nothing of the record.
    const said = was?._word?._isSecondHand ? row : (was?._word?._fields ?? changed)
    const isSaid = (name: string): boolean => name in row || name in said
    const fields = holder._index._shapes._changes(changed, row).filter(isSaid)
    for (const name of fields) copy._noteForm(name, row, word._reading)
    return record._hear(word, fields)
  }
  copy._succeed(was, word)
  if (holder._neverWaits()) return tellItem(copy, word)
  const floor = Math.max(record._writes?._floor ?? NEVER, record._horizon)
  const { _from: from } = word._reading
  if (from < floor && from !== holder._base?._from && holder._entry._hasRealValue()) holder._owe(floor)
  return record._hear(word, word._borrowed && ownNames(word))
}

/** A stream's item that undoes a recent write may have been on its way. The other queries keep theirs, and ask. */
function tellItem(copy: Copy, word: Word): boolean {
  const { _record: record } = copy
  const wouldWin = (name: string): boolean =>
    !word._borrowed?.has(name) && prevails(word, record._wordOn(name) ?? word)
  const undone = record._writes?._putBack(word).filter(wouldWin) ?? []
  const others = undone.length ? [...record._holders()].filter((holder) => !holder._neverWaits()) : []
  if (!others.length) return record._hear(word, word._borrowed && ownNames(word))
  for (const holder of others) holder._owe(word._reading._to, true)
  for (const name of undone) copy._refuse(name, record._wordOn(name) ?? word)
  const rest = ownNames(word).filter((name) => !undone.includes(name))
  return record._hear(word, rest)
}
