// A value never travels without what is known of it. Every time here is a stamp of the store's clock.

/** Earlier than any stamp. */
export const NEVER = -1

/** How far a value that has only a date may be from that date, in ms. */
export const SLACK = 30_000

/** The most changes that a reading, or a ledger, remembers by name. */
export const MOST_CHANGES = 64

/** Something that happened to a value at one instant between `_from` and `_to`: a write, a push or a read. */
export interface Change {
  readonly _id: string
  /** When it was made. Writes show in this order. */
  readonly _order: number
  readonly _from: number
  readonly _to: number
}

/** A value that has all that the server did before `_from`, nothing that was sent after `_to`, and all of `_has`. */
export interface Reading {
  readonly _value: unknown
  readonly _from: number
  readonly _to: number
  /** When it arrived, in epoch ms. It is for the app, and orders nothing. */
  readonly _updatedAt: number
  /** Where it came from. It is for the devtools, and decides nothing. */
  readonly _source: string
  /** Set where that is not `_from`: it is now for a value that the app sets, and 0 for one that is made up. */
  readonly _rank?: number
  /** Oldest first. A plain read has no list, since it is its own only change. */
  readonly _has?: readonly Change[]
  /** The ids of the writes that were pending where the app set it. They may have ended elsewhere before `_from`. */
  readonly _pending?: readonly string[] | undefined
  /** The latest `_order` among the changes that have dropped out of `_has`. */
  readonly _forgotten?: number
  /** The value before an optimistic change or an older row became part of it, for a fetcher that builds on the last one. */
  readonly _asSent?: [value: unknown] | undefined
  /** A record's version. */
  readonly _version?: number | string | bigint | undefined
  /** The upstream values that it goes with, or a test for them. Without this it goes with any. */
  readonly _inputs?: readonly unknown[] | ((inputs: readonly unknown[]) => boolean) | undefined
  /** What its loader knows of it, as plain data. */
  readonly _extra?: object | undefined
  /** The page that read it. Two pages may read between the same stamps. */
  readonly _by?: string | undefined
  /** When a lens last set parts of its value right. It settles a tie between two forms of one reading. */
  readonly _revisedAt?: number | undefined
  /** A lens had it fetched to settle a doubt, and no store asks again because of it. */
  readonly _isEcho?: boolean | undefined
  /** Gives the later readings of those parts. */
  readonly _notes?: (() => readonly Reading[]) | undefined
}

export const rankOf = (reading: Reading): number => reading._rank ?? reading._from

/** A change that took no time, such as a push. */
export const instant = (id: string, at: number): Change => ({ _id: id, _order: at, _from: at, _to: at })

/** What is remembered of a write must not keep its call alive, or move with its window. */
export const copyOfChange = ({ _id, _order, _from, _to }: Change): Change => ({ _id, _order, _from, _to })

export const changesIn = (reading: Reading): readonly Change[] =>
  reading._has ?? [{ _id: `read ${reading._from}`, _order: NEVER, _from: reading._from, _to: reading._to }]

export const names = (changes: readonly Change[] | undefined, { _id: id }: Change): boolean =>
  !!changes?.some((change) => change._id === id)

/** Whether the reading has the change. `yes` and `no` are never guesses. */
export function contains(reading: Reading, change: Change): 'yes' | 'no' | 'unknown' {
  const endedAt = reading._pending?.includes(change._id) ? Infinity : change._to
  if (endedAt < reading._from || names(reading._has, change)) return 'yes'
  if (change._from === Infinity) return 'no'
  if (reading._to >= change._from || change._order <= (reading._forgotten ?? NEVER)) return 'unknown'
  // The app may know of a write that is over, and have put it in a value that it has set since.
  const isLaterInstant = ({ _order, _to }: Change): boolean => _order === _to && endedAt < _to
  return endedAt < Infinity && reading._has?.some(isLaterInstant) ? 'unknown' : 'no'
}

/** The reading that `change` makes of another. It keeps that one's window. */
export function including(reading: Reading, change: Change, value: unknown): Reading {
  const has = [...changesIn(reading), copyOfChange(change)]
  const dropped = has.length > MOST_CHANGES ? has.shift() : undefined
  const forgotten = Math.max(reading._forgotten ?? NEVER, dropped?._order ?? NEVER)
  return { ...reading, _value: value, _has: has, _forgotten: forgotten }
}

/** The same for news from the server, which may hold anything that was sent before it came. */
export function withNews(reading: Reading, change: Change, value: unknown): Reading {
  return { ...including(reading, change, value), _to: Math.max(reading._to, change._to), _version: undefined }
}

/** A version settles only reads that overlap: 1 if it speaks for `left`, -1 if for `right`, and otherwise 0. */
export function byVersion(left: Reading, right: Reading): number {
  if (left._version === undefined || right._version === undefined) return 0
  if (left._to < rankOf(right) || right._to < rankOf(left)) return 0
  return +(left._version > right._version) - +(left._version < right._version)
}

const lastChangeOf = (reading: Reading): number => Math.max(...changesIn(reading).map((change) => change._to))

export function outranks(left: Reading, right: Reading): boolean {
  const lead =
    byVersion(left, right) || rankOf(left) - rankOf(right) || lastChangeOf(left) - lastChangeOf(right)
  if (lead || left._by !== right._by) return lead > 0
  return (left._revisedAt ?? 0) > (right._revisedAt ?? 0)
}

/** The last moment at which `loser` may have learned something that `winner` has not, leaving out `excused`. */
export function unaccounted(loser: Reading, winner: Reading, excused?: readonly Change[]): number {
  let latest = NEVER
  if (!loser._has && loser._to < winner._from) return latest
  // Two tabs may read in the same instant, and get different values.
  if (!outranks(winner, loser)) return lastChangeOf(loser)
  const isOlderVersion = byVersion(winner, loser) > 0
  for (const change of changesIn(loser)) {
    if (change._to < winner._from || names(changesIn(winner), change) || names(excused, change)) continue
    if (isOlderVersion && change._to <= loser._to) continue
    latest = Math.max(latest, change._to)
  }
  return latest
}
