import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'

/**
 * Text that is equal for two keys exactly when their content is. Saved forms hold it, so it must not change:
 * JSON with sorted fields, plus `undefined`, `NaN`, `1n`, `Date[ms]`, `Set[...]` and `Map[[key,value],...]`.
 */
export function encodeKey(key: unknown, field: string, parents: unknown[] = []): string {
  const type = typeof key
  if (type === 'string') return JSON.stringify(key)
  if (type === 'bigint') return `${key}n`
  if (!key || type === 'number' || type === 'boolean') return `${key}`
  const refuse = (what: string): Error =>
    misuse(`the key of "${field}" holds a ${what}. Use primitives, arrays, plain objects, Date, Set or Map.`)
  if (parents.includes(key)) throw refuse('cycle')
  const encode = (part: unknown): string => encodeKey(part, field, [...parents, key])
  if (Array.isArray(key)) return `[${Array.from(key, encode)}]`
  if (key instanceof Date) return `Date[${+key}]`
  if (key instanceof Set) return `Set[${Array.from(key, encode).sort()}]`
  if (key instanceof Map) return `Map[${Array.from(key, encode).sort()}]`
  if (!isPlainObject(key)) throw refuse(type === 'object' ? key.constructor?.name : type)
  return `{${Object.keys(key)
    .sort()
    .map((name) => `${encode(name)}:${encode(key[name])}`)}}`
}

/** Comes before a family's key in an entry's key. Encoded keys never hold one. */
export const FAMILY_SEPARATOR = '\n'

/** What a family's key adds to the key of one of its entries. */
export const familyIdOf = (entryKey: string): string => entryKey.slice(entryKey.lastIndexOf(FAMILY_SEPARATOR))
