// What an outbox stores. Later releases must open it, so these names are never shortened.

import type { Keys } from '../effect/changes.js'
import type { Created } from '../effect/relations.js'
import { decode } from '../platform/codec.js'
import type { WireError } from '../platform/wire-error.js'

export const VERSION = 3

const STAMP_DIGITS = 16
const NOTE = '#note'

/** A stored call. Its maker writes it, and it stays as it is until the call has ended. */
export interface CallRecord {
  version: number
  /** The effect's field in the store. */
  effect: string
  input?: unknown
  idempotencyKey: string
  /** Whose it is. `null` is nobody, and a record that has none is anybody's. */
  owner?: string | null | undefined
  /** The stamp of the last logout that its maker knew of. */
  session: number
  /** The page that made it, and when that opened. */
  maker: string
  openedAt: number
  madeAt: number
  delay?: number | undefined
  /** The keys of the queries when it was made. */
  keys?: Keys | undefined
  /** Its subject, as an encoded key. */
  subject?: string | undefined
  /** Shared by the calls of one subject that were each made before the last had ended. */
  line?: string | undefined
  /** Its line while it was nobody's, if an owner has inherited it since. */
  formerLine?: string | undefined
  creates?: Created | undefined
  /** The ids in its input that other calls create. */
  needs?: string[] | undefined
  /** Set once the call has ended, where later calls need to know how. The record is then a receipt. */
  ending?: Ending
}

/** Which tab runs a call's callbacks: its maker, unless that is among the closed, and then the sender. */
export interface Reporters {
  sender: string
  closed: string[]
}

/** What has happened to a call that has not ended. It has a key of its own, so writing it never brings a call back. */
export interface Note {
  /** The first attempt that the server may have applied. It is stored before that attempt is made. */
  sentAt?: number | undefined
  /** The latest moment at which an attempt may have gone without an answer. */
  unansweredAt?: number | undefined
  parked?: { error: WireError; at: number; reporters?: Reporters } | undefined
}

/** The note of a call that may have been sent at any time. */
const UNKNOWN: Note = { sentAt: 1, unansweredAt: Infinity }

export interface Ending {
  how: 'succeeded' | 'refused' | 'cancelled' | 'replaced'
  at: number
  sentAt?: number | undefined
  result?: unknown
  savedId?: unknown
  error?: WireError
  /** The idempotency key of the call that replaced it. */
  by?: string
  reporters?: Reporters
}

export type Receipt = CallRecord & { ending: Ending }

/** Keys sort in the order of sending. The idempotency key keeps those of two tabs apart. */
export const callKey = (outbox: string, stamp: number, idempotencyKey: string): string =>
  `${outbox}/${`${stamp}`.padStart(STAMP_DIGITS, '0')}-${idempotencyKey}`

export const noteKey = (key: string): string => key + NOTE

export const isNoteKey = (key: string): boolean => key.endsWith(NOTE)

/** Where the stamp of the last logout is kept. */
export const logoutKey = (outbox: string): string => `${outbox}/logout`

/** The outbox `kennel` does not own the keys of `kennel/old`. */
export const isKeyOf = (outbox: string, key: unknown): key is string =>
  typeof key === 'string' && key.lastIndexOf('/') === outbox.length && key.startsWith(outbox)

export const stampOf = (key: string): number => Number(/\/(\d{16})-[^/]*$/.exec(key)?.[1] ?? 0)

/** A page that opened after a logout is of its session, even if it had yet to read of it. */
export const predates = (record: CallRecord, logout: number): boolean =>
  record.session < logout && record.openedAt <= logout

const parse = (item: unknown): unknown => (typeof item === 'string' ? decode(item) : item)

/** The session that any item names, or 0. */
export function sessionOf(item: unknown): number {
  try {
    const { session } = (parse(item) ?? {}) as CallRecord
    return Number.isFinite(session) ? session : 0
  } catch {
    return 0
  }
}

const isAbsentOr = (type: string, value: unknown): boolean => value === undefined || typeof value === type

function checkParked(parked: WireError | undefined): void {
  if (typeof parked?.message !== 'string') throw new Error('it is parked with no error')
}

/** Versions 1 and 2 did not say whether a call had been sent, and had its error in its record. */
function upgrade(key: string, old: CallRecord & { parked?: WireError }): [CallRecord, Note] {
  const { version, effect, input, idempotencyKey } = old
  const { owner, parked } = version === 2 ? old : ({} as Partial<typeof old>)
  if (parked !== undefined) checkParked(parked)
  else if (version === 2 && owner === undefined) throw new Error('it is neither parked nor owned')
  const madeAt = stampOf(key)
  const record: CallRecord = {
    version: VERSION,
    effect,
    input,
    idempotencyKey,
    owner: owner === undefined || owner === null ? owner : `${owner}`,
    session: 0,
    maker: '',
    openedAt: madeAt,
    madeAt,
  }
  // Parking gave a call a new key, so nothing says when that one was first sent.
  const note = parked ? { ...UNKNOWN, parked: { error: parked, at: madeAt } } : { ...UNKNOWN, sentAt: madeAt }
  return [record, note]
}

/** Gives a record, and the note that it starts with. Throws, saying why, on what this release does not know. */
export function readRecord(key: string, item: unknown): [CallRecord, Note] {
  const record = parse(item) as CallRecord | null
  if (!record || ![1, 2, VERSION].includes(record.version)) {
    throw new Error(`its version is ${record?.version}, not 1, 2 or ${VERSION}`)
  }
  if (typeof record.effect !== 'string' || typeof record.idempotencyKey !== 'string') {
    throw new Error('it lacks its effect or its idempotency key')
  }
  if (record.version !== VERSION) return upgrade(key, record)
  const { session, openedAt, madeAt, delay, needs = [], creates, ending } = record
  const isSound =
    [session, openedAt, madeAt, ending ? ending.at : 0].every(Number.isFinite) &&
    isAbsentOr('number', delay) &&
    Array.isArray(needs) &&
    (creates === undefined || typeof creates?.id === 'string')
  if (!isSound) throw new Error('one of its fields is damaged')
  return [record, {}]
}

/** Of a call whose note is damaged, the worst is assumed. */
export function readNote(item: unknown): Note {
  try {
    const { sentAt, unansweredAt, parked } = parse(item) as Note
    if (parked) checkParked(parked.error)
    if (isAbsentOr('number', sentAt)) return { sentAt, unansweredAt, parked }
  } catch {
    // It is treated like one that has a wrong field.
  }
  return UNKNOWN
}
