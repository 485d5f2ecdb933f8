// How a storage or a channel passes on a logout that was made elsewhere. A store that has neither carries none of this.

import { guarded, ignore } from '../platform/errors.js'
import type { Runtime } from './runtime.js'
import { resetNodes } from './store-functions.js'

interface Persist {
  rehydrate(): unknown
  hasHydrated(): boolean
  getOptions(): { storage?: object }
  setOptions(options: { storage: object }): void
}

/** This long after a logout, in ms, the tab that made it has cleared its plain fields and stored that. */
const CLEARING_TIME = 10_000

const reactionsOf = (runtime: Runtime): Set<() => unknown> =>
  runtime._feature('onLogout', () => new Set([() => runtime._session._options.onLogout?.()]))

/** Has `react` run after the store's `onLogout`, and as a part of it. Returns the function that stops that. */
export function whenFollowingLogout(runtime: Runtime, react: () => unknown): () => void {
  reactionsOf(runtime).add(react)
  return () => void reactionsOf(runtime).delete(react)
}

/** Gives a promise only if the storage has yet to answer. */
function rehydrate(runtime: Runtime, persist: Persist | undefined): Promise<unknown> | undefined {
  const reading = guarded(() => persist?.rehydrate())
  if (persist && !persist.hasHydrated())
    return Promise.race([reading, runtime._beforeFetch._wait()]).catch(ignore)
}

/** Empties the store, and has the app forget its user. Nothing is fetched until then, or it would be with their token. */
async function leaveSession(runtime: Runtime, since: number): Promise<void> {
  const { persist } = runtime._api as { persist?: Persist }
  const { _session: session, _clock: clock } = runtime
  const { _owner: leaver } = session
  const release = runtime._beforeFetch._shut()
  resetNodes(runtime, 'tab', since)
  // The storage is read first, so that what `onLogout` sets does not write the old token back.
  const reading = rehydrate(runtime, persist)
  if (reading) await reading

  // Somebody who has signed in since is not signed out by it: it clears only this tab, which then reads them again.
  const hasSuccessor = ![undefined, leaver].includes(session._owner) && clock._tick() - since > CLEARING_TIME
  const storage = hasSuccessor ? persist?.getOptions().storage : undefined
  if (storage) persist?.setOptions({ storage: { getItem: () => null, setItem: ignore, removeItem: ignore } })
  const reacting = runtime._isDisposed ? [] : [...reactionsOf(runtime)].map(guarded)
  if (storage) {
    persist?.setOptions({ storage })
    await rehydrate(runtime, persist)
  }
  release()
  await Promise.allSettled(reacting)
}

/**
 * Follows the logout whose stamp is `since`, if it is later than the one that began this session. Returns whether what
 * came with that stamp is of the present session: if not, it is from before a logout, and must be dropped.
 */
export function followLogout(runtime: Runtime, since: number): boolean {
  const { _session: session } = runtime
  if (since > session._since && !runtime._isDisposed) {
    const done = session._noteFollowing()
    leaveSession(runtime, since).then(done, done)
  }
  return since === session._since
}

/** The same, for the first stamp that a page gets from a storage or a tab. A logout from before the page is no news. */
export function joinSession(runtime: Runtime, since: number): boolean {
  const { _session: session } = runtime
  // A stamp in the future dates from before the clock was put back.
  const isNews = since > session._openedAt + 1 && since < Date.now() + 1 && !runtime._isServer
  if (!isNews) session._adopt(since)
  return followLogout(runtime, since)
}
