import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { WireError } from '../platform/wire-error.js'

/** One stored call. */
export interface OutboxRecord {
  /** 2 exactly when it is parked or has an owner, so that a release which knows neither leaves it alone. */
  version: 1 | 2
  /** The effect's field in the store. */
  effect: string
  input?: unknown
  idempotencyKey: string
  /** Whose it is. `null` is nobody signed in. */
  owner?: unknown
  /** Why it gave up. */
  parked?: WireError
}

const STAMP_DIGITS = 16

/** Keys sort in the order of sending. The idempotency key keeps those of two tabs apart. */
export const recordKey = (outbox: string, stamp: number, idempotencyKey: string): string =>
  `${outbox}/${`${stamp}`.padStart(STAMP_DIGITS, '0')}-${idempotencyKey}`

/** The outbox `kennel` does not own the keys of `kennel/old`. */
export const isKeyOf = (outbox: string, key: unknown): key is string =>
  typeof key === 'string' && key.lastIndexOf('/') === outbox.length && key.startsWith(outbox)

export const stampOf = (key: string): number => +(/\/(\d{16})-[^/]*$/.exec(key)?.[1] ?? 0)

/** Throws on an input that JSON would silently turn into something else, such as a `File` or a `Map`. */
export function writeRecord({
  effect,
  input,
  idempotencyKey,
  owner,
  parked,
}: Omit<OutboxRecord, 'version'>): string {
  // As a click handler, the `trigger` of an effect with no input is given an event.
  const isEvent = typeof (input as Partial<Event> | undefined)?.preventDefault === 'function'
  const version = owner === undefined && !parked ? 1 : 2
  const record: OutboxRecord = {
    version,
    effect,
    input: isEvent ? undefined : input,
    idempotencyKey,
    owner,
    parked,
  }
  const refuseLoss = (_name: string, value: unknown): unknown => {
    const isKept =
      typeof value === 'object'
        ? !value || Array.isArray(value) || isPlainObject(value)
        : typeof value !== 'function' && typeof value !== 'symbol'
    if (isKept) return value
    throw new TypeError(`it holds a ${(value as object).constructor.name}`)
  }
  try {
    return JSON.stringify(record, refuseLoss)
  } catch (error) {
    throw misuse(
      `the input of "${effect}" cannot be stored in its outbox as JSON: ${(error as Error).message}`,
    )
  }
}

/** Throws, saying why, on text that is not a record that this release knows. */
export function readRecord(text: string): OutboxRecord {
  const record = JSON.parse(text) as Partial<OutboxRecord> | null
  if (record?.version !== 1 && record?.version !== 2)
    throw new Error(`its version is ${record?.version}, not 1 or 2`)
  const { version, owner, parked } = record
  const isSound = parked === undefined ? owner !== undefined : typeof parked?.message === 'string'
  if (version === 2 && !isSound) throw new Error('it is of version 2, but neither parked nor owned')
  if (typeof record.effect !== 'string' || typeof record.idempotencyKey !== 'string') {
    throw new Error('it lacks its effect or its idempotency key')
  }
  return (version === 1 ? { ...record, owner: undefined, parked: undefined } : record) as OutboxRecord
}
