import type { AnyState } from './node.js'

// A getter in the state may call `get()`, which gives nothing until the store has been made. These run none.

export const dataFields = (state: AnyState): [string, unknown][] =>
  Object.keys(state).map((name) => [name, Object.getOwnPropertyDescriptor(state, name)?.value])

/** A copy whose getters are still getters, and that can be written to even if `state` is frozen. */
export function copyLazily(state: AnyState): AnyState {
  const copy = Object.create(Object.getPrototypeOf(state))
  for (const name of Reflect.ownKeys(state)) {
    const field = Object.getOwnPropertyDescriptor(state, name) as PropertyDescriptor
    Object.defineProperty(copy, name, {
      ...field,
      configurable: true,
      ...('value' in field && { writable: true }),
    })
  }
  return copy
}
