import { isEffect } from './effect.js'
import type { Fields } from './field.js'
import { isQuery } from './query.js'

/** For `persist`: saves each query as `{ value }`, as Leo Query does, and leaves effects out. */
export function partialize<State extends object>(state: State): Partial<State> {
  const kept = Object.entries(state).filter(([, field]) => !isEffect(field))
  return Object.fromEntries(
    kept.map(([key, field]) => [key, isQuery(field) ? { value: field.value } : field]),
  ) as Partial<State>
}

/** For `persist`: gives each query its saved value, which counts as fresh. Other fields merge shallowly. */
export function merge<State extends object>(persistedState: unknown, currentState: State): State {
  const saved = (typeof persistedState === 'object' ? { ...persistedState } : {}) as Fields
  for (const [key, field] of Object.entries(currentState)) {
    if (isEffect(field)) saved[key] = field
    else if (isQuery(field)) {
      const value = (saved[key] as Fields | null | undefined)?.value
      saved[key] = value === undefined ? field : field.withValue(value)
    }
  }
  return { ...currentState, ...saved }
}
