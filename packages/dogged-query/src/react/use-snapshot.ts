import * as React from 'react'
import { ignore } from '../platform/errors.js'
import type { Job } from '../store/scheduler.js'

const ONCE: never[] = []

/**
 * `useSyncExternalStore`, but a tree that `Activity` shows again is brought up to date before it is painted. React
 * itself looks only afterwards, and what the tree last showed may be another user's.
 */
export function useSnapshot<Snapshot>(
  subscribe: (tellReact: Job) => Job,
  read: () => Snapshot,
  readServed: () => Snapshot,
): Snapshot {
  /** Set while React is not subscribed, having been. */
  const catchUp = React.useRef<Job>(undefined)
  // A React that has no `Activity` warns of layout effects on a server.
  const useReveal = 'Activity' in React ? React.useLayoutEffect : ignore
  useReveal(() => catchUp.current?.(), ONCE)
  const subscribeAndRemember = (tellReact: Job): Job => {
    const stop = subscribe(tellReact)
    catchUp.current = undefined
    return () => {
      stop()
      catchUp.current = tellReact
    }
  }
  return React.useSyncExternalStore(subscribeAndRemember, read, readServed)
}
