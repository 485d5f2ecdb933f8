import { warn } from '../platform/errors.js'

/** Something new in a save, which may be left out of it: an entry of a query, or with no key, a plain field. */
export interface Part {
  readonly _field: string
  readonly _key?: string
  readonly _value: unknown
}

export const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as Partial<Promise<unknown>> | null | undefined)?.then === 'function'

function fails(use: ((value: unknown) => unknown) | undefined, { _value: value }: Part): boolean {
  try {
    use?.(value)
    return false
  } catch {
    return true
  }
}

/**
 * After `write` has failed with `error`, tries it again without the parts likeliest to be at fault: those that JSON
 * refuses, then those that IndexedDB would, then the largest entries, twice as many each time. Throws if nothing helps.
 */
export async function writeWhatFits(
  parts: Part[],
  error: unknown,
  write: (leftOut: Part[]) => unknown,
): Promise<void> {
  const notJson = parts.filter((part) => fails(JSON.stringify, part))
  const bySize = parts
    .filter((part) => part._key && !notJson.includes(part))
    .map((part) => [part, JSON.stringify(part._value).length] as const)
    .sort(([, left], [, right]) => right - left)
    .map(([part]) => part)
  const notCloneable = bySize.filter((part) => fails(globalThis.structuredClone, part))
  // The first guess may leave out nothing: the failure may have been a passing one.
  const guesses = notCloneable.length ? [[], notCloneable] : [[]]
  for (let count = 1; count < 2 * bySize.length; count *= 2) guesses.push(bySize.slice(0, count))

  let failure = error
  for (const guess of guesses) {
    const leftOut = [...notJson, ...guess]
    try {
      await write(leftOut)
      for (const { _field: field, _key: key } of leftOut)
        warn(`could not save "${field}"${key ? ` for the key ${key}` : ''}`, error)
      return
    } catch (again) {
      failure = again
    }
  }
  throw failure
}
