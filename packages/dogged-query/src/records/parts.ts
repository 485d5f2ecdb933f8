import { isPlainObject } from '../platform/compare.js'
import type { Copies, Fields } from './merge.js'

/** For each list and plain object in a value, those that have it as an item or a field. */
export type Parents = Map<unknown, unknown[]>

export const isContainer = (part: unknown): part is Fields => Array.isArray(part) || isPlainObject(part)

/** A list keeps any fields of its own, such as a total. */
export function copyOf(part: unknown): Fields {
  if (!Array.isArray(part)) return { ...(part as Fields) }
  return Object.values(part).length > part.length
    ? Object.assign(part.slice() as never, part)
    : (part.slice() as never)
}

function isLeaf(part: Fields): boolean {
  if (Array.isArray(part)) return !part.some(isContainer)
  for (const name in part) if (isContainer(part[name])) return false
  return true
}

/**
 * Walks `value` level by level, so that no depth or cycle matters. `open` gives what to look in for each part.
 * A part with no others in it is listed only if it is one of the `copies`.
 */
export function parentsIn(
  value: unknown,
  copies: Copies,
  open: (part: unknown, found: Parents) => unknown,
): Parents {
  const parents: Parents = new Map([[value, []]])
  const note = (child: unknown, parent: unknown): void => {
    const isListed = isContainer(child) && (!isLeaf(child) || copies.has(child))
    if (isListed && !parents.get(child)?.push(parent)) parents.set(child, [parent])
  }
  // A map visits what is added to it on the way.
  for (const part of parents.keys()) {
    const opened = open(part, parents)
    if (Array.isArray(opened)) for (const item of opened) note(item, part)
    else if (opened) for (const name in opened as Fields) note((opened as Fields)[name], part)
  }
  return parents
}
