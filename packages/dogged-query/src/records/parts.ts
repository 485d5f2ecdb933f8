import { isPlainObject } from '../platform/compare.js'
import type { Fields } from './merge.js'

/** For each list and plain object in a value, those that have it as an item or a field. */
export type Parents = Map<unknown, unknown[]>

export const isContainer = (part: unknown): part is Fields => Array.isArray(part) || isPlainObject(part)

/** A list keeps any fields of its own, such as a total. */
export const copyOf = (part: unknown): Fields =>
  Array.isArray(part) ? Object.assign(part.slice() as never, part) : { ...(part as Fields) }

/** Walks `value` level by level, so that no depth or cycle matters. `open` gives what to look in for each part. */
export function parentsIn(value: unknown, open: (part: unknown, found: Parents) => unknown): Parents {
  const parents: Parents = new Map([[value, []]])
  // A map visits what is added to it on the way.
  for (const part of parents.keys()) {
    const opened = open(part, parents)
    if (!opened) continue
    for (const child of Object.values(opened)) {
      if (isContainer(child) && !parents.get(child)?.push(part)) parents.set(child, [part])
    }
  }
  return parents
}
