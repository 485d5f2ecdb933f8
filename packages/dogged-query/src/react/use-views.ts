import { useRef } from 'react'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { sameItems } from '../platform/compare.js'
import { servedState } from '../ssr/served.js'
import type { Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import type { Picker } from './pick.js'
import { Subscription, type WasAwaited } from './subscription.js'
import type { Selector } from './track.js'
import { type ReaderOptions, View } from './view.js'

/** The three functions that `useSyncExternalStore` takes. */
export type Source<Snapshot> = [
  subscribe: (tellReact: Job) => Job,
  read: () => Snapshot,
  readServed: () => Snapshot,
]

/** Reads the queries that `selector` gives, and is their reader while the component is mounted. */
export function useViewSource(
  runtime: Runtime,
  pick: Picker,
  selector: Selector,
  options?: ReaderOptions<unknown>,
  wasAwaited?: WasAwaited,
): Source<View[]> {
  checkValue('the selector', selector, FUNCTION)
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
