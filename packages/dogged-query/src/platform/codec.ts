// JSON, with a tagged object for each value that JSON would lose or change. Stored data holds it, so it must not change.

import { isPlainObject } from './compare.js'
import { misuse } from './errors.js'

const TAG = '$dogged'

/** Turns the content of a tagged object back into its value. */
const REVIVERS: Record<string, (content: never) => unknown> = {
  undefined: () => undefined,
  number: Number,
  bigint: BigInt,
  Date: (time: number) => new Date(time),
  Set: (items: unknown[]) => new Set(items),
  Map: (pairs: [unknown, unknown][]) => new Map(pairs),
  Object: Object.fromEntries,
}

const tagged = (kind: string, content?: unknown): object => ({ [TAG]: kind, content })

const hasSymbolField = (value: object): boolean =>
  Object.getOwnPropertySymbols(value).some((key) => Object.prototype.propertyIsEnumerable.call(value, key))

function flattenObject(value: object): unknown {
  if (hasSymbolField(value)) throw new TypeError('a field whose key is a symbol')
  if (isPlainObject(value)) {
    const fields = Object.entries(value)
    if (TAG in value) return tagged('Object', flatten(fields))
    return Object.fromEntries(fields.map(([name, field]) => [name, flatten(field)]))
  }
  // By name, since data may come from another realm. A subclass has a name of its own.
  const kind = value.constructor?.name
  const fieldCount = Object.keys(value).length
  if (kind === 'Array' && fieldCount <= (value as unknown[]).length) {
    return Array.from(value as unknown[], flatten)
  }
  if (kind === 'Date' && !fieldCount) return tagged(kind, flatten(Number(value)))
  if ((kind === 'Set' || kind === 'Map') && !fieldCount) {
    return tagged(kind, Array.from(value as Iterable<unknown>, flatten))
  }
  const isExtended = kind === 'Array' || kind in REVIVERS
  throw new TypeError(`an instance of ${kind}${isExtended ? ' with fields of its own' : ''}`)
}

function flatten(value: unknown): unknown {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return value
    case 'number':
      if (Object.is(value, -0)) return tagged('number', '-0')
      return Number.isFinite(value) ? value : tagged('number', `${value}`)
    case 'bigint':
      return tagged('bigint', `${value}`)
    case 'undefined':
      return tagged('undefined')
    case 'object':
      return value && flattenObject(value)
    default:
      throw new TypeError(`a ${typeof value}`)
  }
}

/** Works in place, on what has just been parsed. */
function revive(parsed: unknown): unknown {
  if (typeof parsed !== 'object' || !parsed) return parsed
  const fields = parsed as Record<string, unknown>
  for (const name of Object.keys(fields)) fields[name] = revive(fields[name])
  if (!(TAG in fields)) return fields
  const kind = `${fields[TAG]}`
  if (!Object.hasOwn(REVIVERS, kind)) throw new SyntaxError(`Unknown kind of value: ${kind}`)
  return REVIVERS[kind]?.(fields.content as never)
}

/**
 * Text from which `decode` makes an equal value. For plain JSON data it is that JSON. It throws a `TypeError` that
 * names `subject` and the cause if the value would come back different.
 */
export function encode(value: unknown, subject = 'the value'): string {
  try {
    return JSON.stringify(flatten(value))
  } catch (error) {
    const cause = error instanceof TypeError ? error.message : 'a cycle, or too many levels'
    throw misuse(`${subject} holds ${cause}. Use primitives, arrays, plain objects, Date, Set or Map.`)
  }
}

/** The value of a text that `encode` gave. It throws if the text is damaged. */
export function decode(text: string): unknown {
  const parsed: unknown = JSON.parse(text)
  return text.includes(TAG) ? revive(parsed) : parsed
}

/** Whether the value comes back the same, from `decode` and so from a structured clone too. */
export function comesBackSame(value: unknown): boolean {
  try {
    flatten(value)
    return true
  } catch {
    return false
  }
}
