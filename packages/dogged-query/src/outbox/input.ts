// An input as it is stored: a copy that the app's later changes do not reach, of what comes back as it went in.

import { mapParts, toForm } from '../effect/map-parts.js'
import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'

/** No storage keeps a `FormData`, so it becomes a `Map` with its entries under this one key. */
const FORM = 'dogged-query:FormData'

const isBinary = (value: unknown): boolean =>
  value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value)

function copy(value: unknown, keepsFiles: boolean): unknown {
  const copyPart = (part: unknown): unknown => copy(part, keepsFiles)
  if (typeof value === 'function' || typeof value === 'symbol') throw new TypeError(`a ${typeof value}`)
  if (typeof value !== 'object' || !value) return value
  if (Array.isArray(value)) return Array.from(value, copyPart)
  if (value instanceof Date) return new Date(value)
  if (value instanceof Set) return new Set(Array.from(value, copyPart))
  if (value instanceof Map) return new Map(Array.from(value, copyPart) as [unknown, unknown][])
  if (value instanceof FormData && Symbol.iterator in value) return new Map([[FORM, copyPart([...value])]])
  if (isBinary(value) && keepsFiles) return structuredClone(value)
  // Such a value has said what is to stand for it.
  if ('toJSON' in value && typeof value.toJSON === 'function') return copyPart(value.toJSON())
  if (isPlainObject(value))
    return Object.fromEntries(Object.entries(value).map(copyPart) as [string, unknown][])
  const hint = isBinary(value) ? ', which only the default storage keeps' : ''
  throw new TypeError(`an instance of ${value.constructor?.name}${hint}`)
}

/** Throws an error that names the effect if the storage cannot keep its input. */
export function packInput(effect: string, input: unknown, keepsFiles: boolean): unknown {
  // As a click handler, the `trigger` of an effect with no input is given an event.
  if (typeof (input as Partial<Event> | undefined)?.preventDefault === 'function') return undefined
  try {
    return copy(input, keepsFiles)
  } catch (error) {
    const cause = error instanceof RangeError ? 'a cycle' : (error as Error).message
    throw misuse(`the input of "${effect}" cannot be stored in its outbox: it holds ${cause}`)
  }
}

export const unpackInput = (packed: unknown): unknown =>
  mapParts(packed, (part) => (part instanceof Map && part.has(FORM) ? toForm(part.get(FORM)) : part))
