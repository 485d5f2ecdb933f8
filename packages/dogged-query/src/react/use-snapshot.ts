import * as React from 'react'
import { ignore } from '../platform/errors.js'
import type { Job } from '../store/scheduler.js'

const ONCE: never[] = []

/** The three functions that `useSyncExternalStore` takes. */
export type Source<Snapshot> = [
  subscribe: (tellReact: Job) => Job,
  read: () => Snapshot,
  readServed: () => Snapshot,
]

/** What a hook keeps for as long as its component lives. */
export interface Sleeper {
  /** Has React look again. It is set while React is not subscribed, having been. */
  readonly _wake: Job | undefined
}

/**
 * Brings a tree that `Activity` shows again up to date before it is painted. React itself looks only afterwards, and
 * what the tree last showed may be another user's.
 */
export function useReveal(sleeper: Sleeper): void {
  // A React that has no `Activity` warns of layout effects on a server.
  const useEffect = 'Activity' in React ? React.useLayoutEffect : ignore
  useEffect(() => sleeper._wake?.(), ONCE)
}

/** `useSyncExternalStore`, with `useReveal`. */
export function useSnapshot<Snapshot>(...[subscribe, read, readServed]: Source<Snapshot>): Snapshot {
  const { current: sleeper } = React.useRef<{ _wake: Job | undefined }>({ _wake: undefined })
  useReveal(sleeper)
  const subscribeAndRemember = (tellReact: Job): Job => {
    const stop = subscribe(tellReact)
    sleeper._wake = undefined
    return () => {
      stop()
      sleeper._wake = tellReact
    }
  }
  return React.useSyncExternalStore(subscribeAndRemember, read, readServed)
}
