// For development only: production builds drop all of it.

import { type AnyState, ownerOf } from './node.js'
import type { Runtime } from './runtime.js'
import { isSavedForm } from './saved-form.js'

/**
 * The state that Redux DevTools travels to, if these arguments of `set` are its own. It says nothing of time travel,
 * which is known by its update: a whole state that has been through JSON, or with `isStart` the store's first.
 */
export function travelledTo(
  runtime: Runtime,
  args: unknown[],
  firstState: AnyState,
  isStart: boolean,
): AnyState | undefined {
  const [update, replace] = args
  const hasExtension = '__REDUX_DEVTOOLS_EXTENSION__' in (globalThis.window ?? {})
  if (replace || typeof update !== 'object' || !hasExtension) return
  const written: AnyState = { ...update }
  // `devtools` passes `replace` on with every update but its own.
  const isDevtoolsOwn = 'devtools' in runtime._api && args.length < 2
  if (isStart) {
    // Its Reset button is no logout.
    const plainFields = Object.entries(written).filter(([, value]) => !ownerOf(value))
    return isDevtoolsOwn ? Object.fromEntries(plainFields) : undefined
  }
  const values = Object.values(written)
  const isWhole = Object.entries(firstState).every(
    ([name, value]) => name in written || value === undefined || typeof value === 'function',
  )
  // A state from before any node was bound has no saved form.
  const isFromDevtools = values.some(isSavedForm) || isDevtoolsOwn
  return isWhole && isFromDevtools && !values.some(ownerOf) ? written : undefined
}

/** The past is to be looked at: loading anything would put the present back. */
export function settleInThePast(runtime: Runtime, past: AnyState, next: AnyState): void {
  const queries = [...runtime._nodes.values()].filter((node) => node._restore)
  // What was bound after that moment had no value then.
  for (const node of queries) if (!(node._name in past)) node._restore?.([], 'travel')
  runtime._scheduler._settle(next)
  for (const node of queries) node._halt()
}
