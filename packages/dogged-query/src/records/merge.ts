import { isPlainObject, sameItems } from '../platform/compare.js'
import { share } from '../platform/share.js'

export type Fields = Record<string, unknown>

interface Identified {
  _idOf(item: unknown): unknown
}

/** The objects of one value that are copies of records, each with its record. */
export type Copies<Held extends Identified = Identified> = Map<unknown, Held>

/** `own` with the values that `next` has for its fields; with `was`, only those that have changed since then. */
export type Merge = (own: Fields, next: Fields, was?: Fields) => Fields

export interface Manner {
  /** It also takes the fields that `own` lacks. */
  readonly _grows?: boolean
  /** Is given each nested copy, which then stays in its place. */
  _onCopy?(own: Fields, next: Fields, was?: Fields): unknown
  /** Gives what to put in for a part of `next` that is taken whole. */
  _bring?(part: unknown): unknown
}

/** An updater's result has the last word on the fields that it has. */
export const overlay: Merge = (own, next) => share(own, { ...own, ...next })

/** How many items a list has; 1 for any other object, and 0 for the rest. */
export const sizeOf = (part: unknown): number =>
  Array.isArray(part) ? part.length : +(typeof part === 'object' && !!part)

/** The quick test for the usual case: two lists, or two plain objects, with the same primitives in them. */
function isAlike(own: unknown, next: unknown): boolean {
  if (Array.isArray(next)) return Array.isArray(own) && sameItems(own, next)
  if (!isPlainObject(own) || !isPlainObject(next)) return own === next
  for (const name in next) if (own[name] !== next[name]) return false
  return true
}

/** Merges nested objects too, unless they are different things. What is unchanged keeps its identity. */
export function merger(copies: Copies, manner: Manner): Merge {
  /** What each nested object has become. One that is still being merged has no `next`, so a cycle ends there. */
  const met = new Map<unknown, [taken: unknown, next?: unknown]>()

  /** Even without a `hold`, two `id`s mean two things, whose fields must not be mixed. */
  const identifier = (...parts: unknown[]): ((part: unknown) => unknown) => {
    const record = copies.get(parts.find((part) => copies.has(part)))
    return (part) => (isPlainObject(part) ? (record ? record._idOf(part) : part.id) : undefined)
  }

  const replace = (own: unknown, next: unknown): unknown => {
    const shared = share(own, next)
    return shared === own ? own : (manner._bring?.(shared) ?? shared)
  }

  const takeList = (own: unknown[], next: unknown[], was: unknown[] = []): unknown => {
    const idOf = identifier(own[0], next[0], was[0])
    const byId = (items: unknown[]): Map<unknown, unknown> => new Map(items.map((item) => [idOf(item), item]))
    const twins = byId(own)
    if (twins.has(undefined) || twins.size < own.length) return replace(own, next)
    const earlier = byId(was)
    const items = next.map((item) => {
      const id = idOf(item)
      return take(twins.get(id), item, twins.get(id) && earlier.get(id))
    })
    return sameItems(items, own) ? own : items
  }

  const takeObject = (own: Fields, next: Fields, was: unknown): unknown => {
    const idOf = identifier(own, next, was)
    const id = idOf(next)
    const isSame = (other: unknown): other is Fields =>
      isPlainObject(other) && (id === undefined || (idOf(other) ?? id) === id)
    const base = isSame(was) ? was : undefined
    if (!isSame(own)) return base ? own : replace(own, next)
    const [known, knownFor = next] = met.get(own) ?? []
    if (known && knownFor === next) return known
    met.set(own, [own])
    let taken = own
    if (manner._onCopy && copies.has(own)) manner._onCopy(own, next, base)
    else taken = merge(own, next, base)
    met.set(own, [taken, next])
    return taken
  }

  const take = (own: unknown, next: unknown, was: unknown): unknown => {
    // A server may cut nested copies short, with `null` or `[]`. A change to what it left out is not theirs.
    if (was !== undefined && (Object.is(next, was) || sizeOf(own) !== sizeOf(was))) return own
    if (typeof next !== 'object') return next
    if (isAlike(own, next)) return own
    if (isPlainObject(own) && isPlainObject(next)) return takeObject(own, next, was)
    return Array.isArray(own) && Array.isArray(next) && isPlainObject(own[0])
      ? takeList(own, next, Array.isArray(was) ? was : undefined)
      : replace(own, next)
  }

  const merge: Merge = (own, next, was) => {
    let result = own
    for (const name in next) {
      if (own[name] === next[name]) continue
      const isKnown = Object.hasOwn(own, name)
      const value = isKnown ? take(own[name], next[name], was?.[name]) : next[name]
      if (isKnown ? !Object.is(value, own[name]) : manner._grows) result = { ...result, [name]: value }
    }
    return result
  }

  return merge
}
