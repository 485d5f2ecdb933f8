import { useRef, useSyncExternalStore } from 'react'
import { sameItems } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import { servedState } from '../ssr/served.js'
import { type AnyState, expectOwner } from '../store/node.js'
import type { Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import { type Handles, Subscription } from './subscription.js'
import { type Selector, track } from './track.js'
import { type ReaderOptions, type View, viewOf } from './view.js'

/** The handles that a selector lists. All that it read on the way is added to `reads`. */
export function pick(runtime: Runtime, selector: Selector, reads: Observable[], state?: AnyState): Handles {
  const list = track(runtime, selector, reads, state)
  if (!Array.isArray(list)) throw misuse('the selector must give a list of queries')
  return list.map((query) =>
    query === undefined || query === false
      ? undefined
      : expectOwner<QueryHandle>(query, 'query', 'the selector')._present(),
  )
}

/** Reads the queries that `selector` lists, and is their reader while the component is mounted. */
export function useViews(
  runtime: Runtime,
  selector: Selector,
  options?: ReaderOptions<unknown>,
  suspends = false,
): View[] {
  const ref = useRef<Subscription>(undefined)
  ref.current ??= new Subscription(suspends)
  const subscription = ref.current
  // Each render has its own, so that one which React throws away leaves no trace.
  let views = subscription._views

  const read = (isServed?: boolean): View[] => {
    const reads: Observable[] = []
    const handles = pick(runtime, selector, reads, isServed ? servedState(runtime) : undefined)
    const isCommitted = subscription._isCommitted(read)
    if (isCommitted) subscription._follow(handles, reads)
    const next = handles.map((handle, index) => viewOf(subscription, handle, views[index], options, isServed))
    if (!sameItems(next, views)) views = next
    if (isCommitted) subscription._show(views)
    return views
  }

  return useSyncExternalStore(
    (tellReact) => subscription._subscribe(runtime, read, tellReact),
    read,
    () => read(true),
  )
}
