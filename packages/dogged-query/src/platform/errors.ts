export const ignore = (): void => {}

/** A plain `Error` with a name, since React Native has no `DOMException`. */
export const namedError = (name: string, message: string): Error =>
  Object.assign(new Error(message), { name })

export const abortError = (field: string): Error => namedError('AbortError', `"${field}" was aborted`)

export const misuse = (message: string): TypeError => new TypeError(`dogged-query: ${message}`)

export const warn = (message: string, ...details: unknown[]): void =>
  console.warn(`dogged-query: ${message}`, ...details)

export const report = (error: unknown): void => console.error(error)

/** Runs a callback of the user's, so that what it throws is reported and stops nothing else. */
export function guarded<Result>(callback: () => Result): Result | undefined {
  try {
    const result = callback()
    if (result instanceof Promise) result.catch(report)
    return result
  } catch (error) {
    report(error)
  }
}

/** An updater of the user's that leaves the value as it is if it throws, which is reported. */
export const keepingOnThrow =
  (update: (value: unknown) => unknown) =>
  (value: unknown): unknown => {
    try {
      return update(value)
    } catch (error) {
      report(error)
      return value
    }
  }

/** Marks a promise as handled, so that a caller may ignore it. */
export function ignorable<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(ignore)
  return promise
}

/** An error of ours that is thrown inside the app's own function, and so does not know which field that belongs to. */
export interface Blameable {
  _blame?(field: string): void
}

export const blame = (error: unknown, field: string): void => (error as Blameable)._blame?.(field)
