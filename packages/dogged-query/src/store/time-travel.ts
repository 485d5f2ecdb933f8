import { type AnyState, ownerOf } from './node.js'
import type { Runtime } from './runtime.js'
import { isSavedForm } from './saved-form.js'

/** Redux DevTools says nothing of time travel. It is known by its update: a whole state that has been through JSON. */
export function isTimeTravel(runtime: Runtime, args: unknown[], firstState: AnyState): boolean {
  const [update, replace] = args
  if (
    replace ||
    typeof update !== 'object' ||
    !('__REDUX_DEVTOOLS_EXTENSION__' in (globalThis.window ?? {}))
  ) {
    return false
  }
  const written: AnyState = { ...update }
  const values = Object.values(written)
  const isWhole = Object.entries(firstState).every(
    ([name, value]) => name in written || value === undefined || typeof value === 'function',
  )
  // A state from before any node was bound has no saved form. But `devtools` passes `replace` on with all other updates.
  const isFromDevtools = values.some(isSavedForm) || ('devtools' in runtime._api && args.length < 2)
  return isWhole && isFromDevtools && !values.some(ownerOf)
}
