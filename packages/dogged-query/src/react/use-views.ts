import { useRef } from 'react'
import { sameItems } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import { servedState } from '../ssr/served.js'
import { type AnyState, expectOwner, resolveLinks } from '../store/node.js'
import type { Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import { type Handles, Subscription, type WasAwaited } from './subscription.js'
import { type Selector, track } from './track.js'
import { type ReaderOptions, View } from './view.js'

/** The handles that a selector lists. All that it read on the way is added to `reads`. */
export function pick(runtime: Runtime, selector: Selector, reads: Observable[], state?: AnyState): Handles {
  const listHandles = (tracked: never): Handles => {
    const list = selector(tracked)
    if (!Array.isArray(list)) throw misuse('the selector must give a list of queries')
    return list.map((query) =>
      query === undefined || query === false
        ? undefined
        : expectOwner<QueryHandle>(resolveLinks(query, runtime), 'query', 'the selector')._present(),
    )
  }
  return track(runtime, listHandles, reads, state) as Handles
}

/** The three functions that `useSyncExternalStore` takes. */
export type Source<Snapshot> = [
  subscribe: (tellReact: Job) => Job,
  read: () => Snapshot,
  readServed: () => Snapshot,
]

/** Reads the queries that `selector` lists, and is their reader while the component is mounted. */
export function useViewSource(
  runtime: Runtime,
  selector: Selector,
  options?: ReaderOptions<unknown>,
  wasAwaited?: WasAwaited,
): Source<View[]> {
  const ref = useRef<Subscription>(undefined)
  ref.current ??= new Subscription(wasAwaited)
  const subscription = ref.current
  // Each render has its own, so that one which React throws away leaves no trace.
  let views = subscription._views

  const read = (isServed?: boolean): View[] => {
    const reads: Observable[] = []
    const handles = pick(runtime, selector, reads, isServed ? servedState(runtime) : undefined)
    const isCommitted = subscription._isCommitted(read)
    if (isCommitted) subscription._follow(handles, reads, options)
    const next = handles.map((handle, index) =>
      View._of(subscription, handle, views[index], subscription._drafts[index], options, isServed),
    )
    // What the server had nothing for was suspended there, and is waited for under the present keys.
    if (isServed && wasAwaited && !next.every((view) => view._shown)) return read()
    if (!sameItems(next, views)) views = next
    if (isCommitted) subscription._show(views)
    else subscription._noteDrafts(views)
    return views
  }

  return [(tellReact) => subscription._subscribe(runtime, read, tellReact), read, () => read(true)]
}
