import { checkValue, FUNCTION } from '../platform/check-options.js'
import { ownedBy, snapshot } from '../store/node.js'
import { Observable } from '../store/observable.js'
import type { Runtime, Store } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'

/** What `fromStore` gives. It only stands for `Selected`, in a list of dependencies. */
export interface Linked<Selected> {
  /** Only in the types. */
  readonly '~linked': Selected
}

/** Stands for `store` among what the nodes of `runtime` read. */
function follow(runtime: Runtime, store: Store<unknown>): Observable {
  const link = new Observable()
  if (runtime._isDisposed) return link
  const stop = store.subscribe(() => {
    link._notify()
    runtime._flush()
  })
  runtime._events._on(DISPOSE, stop)
  return link
}

/**
 * In a query's `deps`, follows a value or node of another store as if it were this store's own.
 * The other store keeps this one alive until `disposeQueries`.
 */
export function fromStore<State, Selected = unknown>(
  store: Store<State>,
  selector: (state: State) => Selected,
): Linked<Selected> {
  checkValue("fromStore's store.subscribe", store?.subscribe, FUNCTION)
  checkValue("fromStore's selector", selector, FUNCTION)
  const resolve = (runtime: Runtime): unknown => {
    const links = runtime._feature('fromStore', () => new WeakMap<object, Observable>())
    const link = links.get(store) ?? follow(runtime, store as Store<unknown>)
    links.set(store, link)
    runtime._tracker._note(link)
    return selector(store.getState())
  }
  return snapshot({ toJSON: ownedBy({ _kind: 'link', _resolve: resolve }) }) as never
}
