import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import { dataFields } from './getters.js'
import { type AnyState, definitionOf } from './node.js'
import { RUNTIME, type Update } from './runtime.js'

export const notOutermost = (): Error => misuse('queries() must be the outermost middleware')

// The rest is for development only, and production builds drop it.

export function checkSetUp(set: (update: Update, replace?: boolean) => void, api: object): void {
  if (RUNTIME in api) throw misuse('queries() must wrap the whole store once, not each slice')
  // An active `devtools` adds a third parameter, and its time travel would go round us.
  if (set.length > 2) throw misuse('queries() must be the outermost middleware: write queries(devtools(...))')
  // An outer `immer` leaves no mark on the store, but it hands updaters a draft instead of the state.
  const probe = {}
  let seen: unknown
  try {
    set(probe, true)
  } catch {
    throw notOutermost()
  }
  set((state) => {
    seen = state
    return state
  })
  set(undefined as never, true)
  if (seen !== probe) throw misuse('queries() must be the outermost middleware: write queries(immer(...))')
}

const DEEPEST_SEARCH = 3

/** Tells each nested node where it is, so that its error can name the field. */
export function nameNestedNodes(parent: AnyState, path: string[] = []): void {
  for (const [name, value] of dataFields(parent)) {
    definitionOf(value)?._noteMisplaced([...path, name].join('.'))
    if (isPlainObject(value) && path.length < DEEPEST_SEARCH) nameNestedNodes(value, [...path, name])
  }
}
