import { guarded } from '../platform/errors.js'
import { listen } from '../platform/page.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE, RESET } from '../store/topics.js'

/** How long word of a write may take to reach another tab on a busy machine, in ms. */
const LONGEST_LAG = 10_000

const isRecent = (at: number): boolean => Math.abs(Date.now() - at) < LONGEST_LAG

/**
 * Each tab reads `localStorage` from a copy that trails the others' writes, so a save may go over a logout that it
 * could not see. The `storage` event still tells of that, and this puts it back. Returns the function to call on saving.
 */
export function guardLogouts(runtime: Runtime): (name: string) => void {
  let savedName: string | undefined
  let savedAt = 0
  let ownLogoutAt = 0
  let stop: (() => void) | undefined

  const putBack = (event?: Event): void => {
    const { key, newValue: text, storageArea: area } = event as StorageEvent
    if (key !== savedName || !text || !isRecent(savedAt) || isRecent(ownLogoutAt)) return
    const loggedOutAt = Number(/"doggedQueryLogout":(\d+)/.exec(text)?.[1])
    if (isRecent(loggedOutAt) && area?.getItem(key) !== text) guarded(() => area?.setItem(key, text))
  }

  runtime._events._on(RESET, (cause) => {
    if (cause !== 'tab') ownLogoutAt = runtime._resetAt
  })
  runtime._events._on(DISPOSE, () => stop?.())
  return (name) => {
    savedName = name
    savedAt = Date.now()
    if (!runtime._isDisposed && !runtime._isServer) stop ??= listen(globalThis.window, 'storage', putBack)
  }
}
