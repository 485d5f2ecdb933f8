import { isPlainObject } from './compare.js'

const DEEPEST = 500

type Container = Record<string | number, unknown>

function merge(previous: unknown, next: unknown, depth: number): unknown {
  if (previous === next || typeof next !== 'object') return next
  if (depth > DEEPEST) throw depth
  if (previous instanceof Date && next instanceof Date) return +previous === +next ? previous : next
  const isList = Array.isArray(previous) && Array.isArray(next)
  if (!isList && !(isPlainObject(previous) && isPlainObject(next))) return next
  const before = previous as Container
  const after = next as Container
  const names = isList ? undefined : Object.keys(after)
  const size = (names ?? (next as unknown[])).length
  let isEqual = size === (isList ? previous : Object.keys(before)).length
  let copy: Container | undefined
  for (let index = 0; index < size; index++) {
    const name = names ? (names[index] as string) : index
    const isKnown = isList || Object.hasOwn(before, name)
    const part = isKnown ? merge(before[name], after[name], depth + 1) : after[name]
    isEqual &&= isKnown && Object.is(part, before[name])
    if (!Object.is(part, after[name])) {
      copy ??= (isList ? [...next] : { ...after }) as Container
      copy[name] = part
    }
  }
  return isEqual ? previous : (copy ?? next)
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
