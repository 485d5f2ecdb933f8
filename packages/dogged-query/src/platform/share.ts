import { isPlainObject } from './compare.js'

const DEEPEST = 500

type Container = Record<PropertyKey, unknown>

/** An array with fields of its own, such as a total, is not a plain list. Nor is one of a subclass. */
const isPlainList = (value: unknown): value is unknown[] =>
  Array.isArray(value) &&
  Array.isArray(Object.getPrototypeOf(value)) &&
  Object.values(value).length === value.length

/** What a date, set or map holds; nothing for any other value, or for one with fields of its own. */
const contentOf = (value: unknown): unknown[] | undefined =>
  (value instanceof Date || value instanceof Set || value instanceof Map) && !Object.keys(value).length
    ? [...(value instanceof Date ? [+value] : value)]
    : undefined

function mergeLists(previous: unknown[], next: unknown[], depth: number): unknown[] {
  let known: Set<unknown> | undefined
  let copy: unknown[] | undefined
  let isSame = previous.length === next.length
  for (let index = 0; index < next.length; index++) {
    const item = next[index]
    let part = merge(previous[index], item, depth)
    if (!Object.is(part, item) && part !== previous[index]) {
      // A row that has only moved is not to be mixed with the one that had its place.
      known ??= new Set(previous)
      if (known.has(item)) part = item
    }
    isSame &&= Object.is(part, previous[index])
    if (!Object.is(part, item)) {
      copy ??= next.slice()
      copy[index] = part
    }
  }
  return isSame ? previous : (copy ?? next)
}

const hasSameSymbols = (previous: Container, next: Container): boolean =>
  Object.getOwnPropertySymbols(next).every((symbol) => previous[symbol] === next[symbol])

function mergeObjects(previous: Container, next: Container, depth: number): Container {
  const before = Object.keys(previous)
  const names = Object.keys(next)
  let copy: Container | undefined
  let isSame = before.length === names.length
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as string
    const isInPlace = name === before[index]
    const part =
      isInPlace || Object.hasOwn(previous, name) ? merge(previous[name], next[name], depth) : next[name]
    isSame &&= isInPlace && Object.is(part, previous[name])
    if (!Object.is(part, next[name])) {
      copy ??= Object.setPrototypeOf({ ...next }, Object.getPrototypeOf(next)) as Container
      copy[name] = part
    }
  }
  return isSame && hasSameSymbols(previous, next) ? previous : (copy ?? next)
}

function merge(previous: unknown, next: unknown, depth: number): unknown {
  if (previous === next || typeof next !== 'object' || !previous) return next
  if (depth > DEEPEST) throw new RangeError('Too deep')
  if (isPlainObject(previous) && isPlainObject(next)) return mergeObjects(previous, next, depth + 1)
  if (isPlainList(previous) && isPlainList(next)) return mergeLists(previous, next, depth + 1)
  const content = previous.constructor === next?.constructor && contentOf(previous)
  return content && merge(content, contentOf(next), depth + 1) === content ? previous : next
}

/** `next`, with each part that equals the same part of `previous` replaced by it. Neither is changed. */
export function share<Value>(previous: unknown, next: Value): Value {
  try {
    return merge(previous, next, 0) as Value
  } catch {
    // Too deep to be a tree. A cyclic value is kept whole, since a copy would break its cycle.
    return next
  }
}

/** Whether two values have the same content, as far as `share` looks. */
export const isEqual = (left: unknown, right: unknown): boolean => Object.is(share(left, right), left)
