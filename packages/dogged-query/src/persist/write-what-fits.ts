import { warn } from '../platform/errors.js'
import type { SavedEntry } from '../store/saved-form.js'

/** A new entry, with the field that it is for. */
export type Addition = [field: string, entry: SavedEntry]

export const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as Partial<Promise<unknown>> | null | undefined)?.then === 'function'

/** How much a storage is likely to object to it: its size, or `Infinity` if JSON or IndexedDB would refuse it. */
function weightOf([, entry]: Addition): number {
  try {
    globalThis.structuredClone?.(entry)
    return JSON.stringify(entry).length
  } catch {
    return Infinity
  }
}

/**
 * After `write` has failed with `error`, tries it again without the additions likeliest to be at fault, leaving out
 * twice as many each time. Throws if it fails even with none.
 */
export async function writeWhatFits(
  additions: Addition[],
  error: unknown,
  write: (additions: Addition[]) => unknown,
): Promise<void> {
  const weighed = additions.map((addition) => [weightOf(addition), addition] as const)
  const suspects = weighed.sort(([left], [right]) => right - left || 0).map(([, addition]) => addition)
  const refused = weighed.filter(([weight]) => weight === Infinity).length
  for (let count = refused || 1; ; count *= 2) {
    try {
      await write(suspects.slice(count))
      for (const [field, { key }] of suspects.slice(0, count))
        warn(`could not save "${field}" for the key ${key}`, error)
      return
    } catch (again) {
      if (count >= suspects.length) throw again
    }
  }
}
