import { useRef } from 'react'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { sameItems } from '../platform/compare.js'
import type { QueryHandle } from '../query/handle.js'
import { servedState } from '../ssr/served.js'
import type { Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Picker } from './pick.js'
import { type Handles, NOTHING, Subscription, type WasAwaited } from './subscription.js'
import type { Selector } from './track.js'
import { type Source, useReveal } from './use-snapshot.js'
import { type ReaderOptions, View } from './view.js'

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
  useReveal(subscription)
  // A render that only names the queries which are on screen gives React the source that it is subscribed to.
  const source = subscription._fixedSource()
  if (source && options === subscription._demands) {
    const reads: Observable[] = []
    const handles = pick(runtime, selector, reads)
    if (onlyNames(reads, handles) && sameItems(handles, subscription._handles)) return source
  }
  return createSource(subscription, runtime, pick, selector, options)
}

/** A selector that has read nothing but to name these queries would give them again, whatever has changed. */
const onlyNames = (reads: Observable[], handles: Handles): boolean => sameItems(reads, handles)

const isPresent = (handle: QueryHandle | undefined): boolean => handle?._present() === handle

/** Each render has its own, so that one which React throws away leaves no trace. */
function createSource(
  subscription: Subscription,
  runtime: Runtime,
  pick: Picker,
  selector: Selector,
  options: ReaderOptions<unknown> | undefined,
): Source<View[]> {
  let views = subscription._views
  let named: Handles | undefined
  /** The news that `views` has, while nothing else can change it. React asks several times for each change. */
  let seen: number | undefined

  const read = (isServed?: boolean): View[] => {
    const isCommitted = subscription._isCommitted(read)
    if (isCommitted && !isServed && seen === subscription._news) return views
    let handles = !isServed && named?.every(isPresent) ? named : undefined
    // A reader hears of its own queries' changes, so naming them leaves nothing more to observe.
    let reads: Observable[] = NOTHING
    if (!handles) {
      const all: Observable[] = []
      handles = pick(runtime, selector, all, isServed ? servedState(runtime) : undefined)
      named = !isServed && onlyNames(all, handles) ? handles : undefined
      if (!named) reads = all
    }
    if (isCommitted) subscription._follow(handles, reads, options, named && subscribe)
    const { _news: news } = subscription
    // Subscribing starts a load, which is no news to a component that has read only the value.
    const isAsRendered = isCommitted && seen === undefined && subscription._mayPassOver(views)
    const next = isAsRendered ? views : viewsOf(subscription, handles, views, options, isServed)
    // What the server had nothing for was suspended there, and is waited for under the present keys.
    if (isServed && subscription._wasAwaited && !next.every((view) => view._shown)) return read()
    views = next
    seen = isCommitted && named && !subscription._names.includes('isStale') ? news : undefined
    if (isCommitted) subscription._show(views)
    else subscription._noteDrafts(views)
    return views
  }

  const subscribe: Source<View[]>[0] = (tellReact) => subscription._subscribe(runtime, read, tellReact)
  return [subscribe, read, () => read(true)]
}

/** It is `last` itself unless a view has changed. */
function viewsOf(
  subscription: Subscription,
  handles: Handles,
  last: View[],
  options: ReaderOptions<unknown> | undefined,
  isServed: boolean | undefined,
): View[] {
  let views = last.length === handles.length ? last : new Array<View>(handles.length)
  for (let index = 0; index < handles.length; index++) {
    const view = View._of(
      subscription,
      handles[index],
      last[index],
      subscription._drafts[index],
      options,
      isServed,
    )
    if (view === views[index]) continue
    if (views === last) views = last.slice()
    views[index] = view
  }
  return views
}
