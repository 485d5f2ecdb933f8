// All that this layer takes from the engine beyond its public API.
import { checkOptions, checkValue, FUNCTION } from '../platform/check-options.js'
import type { QueryHandle } from '../query/handle.js'
import { QUERY_OPTION_TYPES } from '../query/options.js'
import { ownerOf } from '../store/node.js'
import { RUNTIME } from '../store/runtime.js'

export { sameItems } from '../platform/compare.js'
export { misuse, report } from '../platform/errors.js'
export { startTimer } from '../platform/timer.js'
export { attemptsOf } from '../react/suspense/attempts.js'
export { Lease } from '../react/suspense/lease.js'
export { Wait } from '../react/suspense/wait.js'
export { runtimeOf } from '../store/runtime.js'

/** The live side of one of the engine's queries. */
export const handleOf = (query: unknown): QueryHandle => ownerOf(query) as QueryHandle

/** Throws, naming `what`, unless `value` is a function. */
export const checkFunction = (what: string, value: unknown): void => checkValue(what, value, FUNCTION)

/** Throws on a bad query option, and returns those that are set. */
export const checkQueryOptions = <Options extends object>(options: Options | undefined): Options =>
  checkOptions(options, QUERY_OPTION_TYPES)

/** Lets `resetQueries`, the devtools and their like take `store` for `engine`, unless it has nodes of its own. */
export function standFor(store: object, engine: object): void {
  if (!(RUNTIME in store)) Reflect.set(store, RUNTIME, Reflect.get(engine, RUNTIME))
}
