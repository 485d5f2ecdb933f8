import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'

/**
 * Text that is equal for two keys exactly when their content is. Saved forms hold it, so it must not change:
 * JSON with sorted fields, less those that are `undefined`, plus
 * `undefined`, `NaN`, `1n`, `Date[ms]`, `Set[...]` and `Map[[key,value],...]`.
 */
export function encodeKey(key: unknown, field: string, parents?: unknown[]): string {
  const type = typeof key
  if (type === 'string') return JSON.stringify(key)
  if (type === 'bigint') return `${key}n`
  if (!key || type === 'number' || type === 'boolean') return `${key}`
  return encodeObject(key, field, parents)
}

function encodeObject(key: object, field: string, parents: unknown[] = []): string {
  const refuse = (what: string): Error =>
    misuse(`the key of "${field}" holds a ${what}. Use primitives, arrays, plain objects, Date, Set or Map.`)
  if (parents.includes(key)) throw refuse('cycle')
  const encode = (part: unknown): string => encodeKey(part, field, [...parents, key])
  if (Array.isArray(key)) return `[${Array.from(key, encode)}]`
  if (key instanceof Date) return `Date[${+key}]`
  if (key instanceof Set) return `Set[${Array.from(key, encode).sort()}]`
  if (key instanceof Map) return `Map[${Array.from(key, encode).sort()}]`
  if (!isPlainObject(key)) throw refuse(typeof key === 'object' ? key.constructor?.name : typeof key)
  return `{${Object.keys(key)
    .filter((name) => key[name] !== undefined)
    .sort()
    .map((name) => `${encode(name)}:${encode(key[name])}`)}}`
}

/** A copy that the app's later changes to `key` do not reach. `key` must have passed `encodeKey`. */
export function copyKey(key: unknown): unknown {
  if (Array.isArray(key)) return key.map(copyKey)
  if (key instanceof Date) return new Date(+key)
  if (key instanceof Set) return new Set(Array.from(key, copyKey))
  if (key instanceof Map) return new Map(Array.from(key, copyKey) as [unknown, unknown][])
  return isPlainObject(key)
    ? Object.fromEntries(Object.entries(key).map(copyKey) as [string, unknown][])
    : key
}

/** Comes before a family's key in an entry's key. Encoded keys never hold one. */
export const FAMILY_SEPARATOR = '\n'

/** What a family's key adds to the key of one of its entries. */
export const familyIdOf = (entryKey: string): string => entryKey.slice(entryKey.lastIndexOf(FAMILY_SEPARATOR))
