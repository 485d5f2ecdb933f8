import { isPlainObject, sameItems } from '../platform/compare.js'

export function toForm(entries: [string, FormDataEntryValue][]): FormData {
  const form = new FormData()
  for (const [name, field] of entries) form.append(name, field)
  return form
}

/**
 * `value` with each part that `map` changes replaced, at any depth of arrays, plain objects, sets, maps and forms, and
 * among their keys too. What holds no such part stays the same object. The objects in `skipped` are not looked into.
 */
export function mapParts(value: unknown, map: (part: unknown) => unknown, skipped?: Set<unknown>): unknown {
  const mapped = map(value)
  if (!Object.is(mapped, value) || typeof value !== 'object' || skipped?.has(value)) return mapped
  const rebuild = (parts: unknown[], build: (parts: never) => unknown): unknown => {
    // A cycle ends where it comes round.
    const path = (skipped ?? new Set()).add(value)
    const next = parts.map((part) => mapParts(part, map, path))
    path.delete(value)
    return sameItems(next, parts) ? value : build(next as never)
  }
  if (Array.isArray(value)) return rebuild(value, (items) => items)
  if (isPlainObject(value)) return rebuild(Object.entries(value), Object.fromEntries)
  if (value instanceof Set) return rebuild([...value], (items) => new Set(items))
  if (value instanceof Map) return rebuild([...value], (pairs) => new Map(pairs))
  // React Native's form cannot be read.
  return value instanceof FormData && Symbol.iterator in value ? rebuild([...value], toForm) : value
}
