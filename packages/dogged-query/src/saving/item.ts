// What is stored for one entry. Later releases must open it, so these names are never shortened.

import { decode } from '../platform/codec.js'
import { type Carried, isCarried } from '../query/carry.js'

/** Whose entry it is, of which field, and under which key of that field. */
export type Address = readonly [owner: string, field: string, key: string]

export interface Item {
  /** The format. Version 1 was the saved form in `persist`'s item. */
  doggedQuery: 2
  /** The app's own `version`. */
  version: string | number
  /** The stamp of the logout that began the session in which it was saved. */
  since: number
  /** The last stamp of the tab that saved it. */
  last: number
  /** In epoch ms. */
  savedAt: number
  entry: Carried
}

/** The key under which the stamp of the last logout is stored. No address has it. */
export const LOGOUT_KEY = 'logout'

export const keyOf = (address: Address): string => JSON.stringify(address)

/** The same form without the fields of its readings that are unset, each of which would need a tag in the text. */
export function compact(carried: Carried): Carried {
  const setFields = (reading: object): never =>
    Object.fromEntries(Object.entries(reading).filter(([, field]) => field !== undefined)) as never
  return { ...carried, readings: carried.readings.map(setFields) }
}

function parse(text: string | null | undefined): unknown {
  try {
    return decode(text ?? 'null')
  } catch {
    // What is damaged counts as absent, and is deleted.
  }
}

export function readAddress(key: string): Address | undefined {
  const parts = parse(key)
  const isAddress =
    Array.isArray(parts) && parts.length === 3 && parts.every((part) => typeof part === 'string')
  return isAddress ? (parts as unknown as Address) : undefined
}

export function readItem(text: string | null | undefined): Item | undefined {
  const item = parse(text) as Item | null | undefined
  const isSound =
    item?.doggedQuery === 2 &&
    [item.since, item.last, item.savedAt].every(Number.isFinite) &&
    isCarried(item.entry)
  return isSound ? item : undefined
}

/** The stamp in a stored text, or 0 if it has none. */
export function readStamp(text: string | null | undefined): number {
  const stamp = Number(text)
  return stamp > 0 && stamp < Infinity ? stamp : 0
}
