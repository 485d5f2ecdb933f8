import { type AnyState, ownerOf } from './node.js'
import type { Runtime } from './runtime.js'

/** Redux DevTools travels by setting a whole state that has been through JSON, and passes no `replace` with it. */
export function isTimeTravel(runtime: Runtime, args: unknown[]): boolean {
  const update = args[0] as AnyState | undefined
  return (
    args.length < 2 &&
    '__REDUX_DEVTOOLS_EXTENSION__' in (globalThis.window ?? {}) &&
    [...runtime._nodes.keys()].every((name) => update?.[name] && !ownerOf(update[name]))
  )
}
