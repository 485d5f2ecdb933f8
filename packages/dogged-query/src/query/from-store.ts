import { checkValue, FUNCTION } from '../platform/check-options.js'
import { weakly } from '../platform/weak.js'
import { ownedBy, snapshot } from '../store/node.js'
import { Observable } from '../store/observable.js'
import type { Runtime, Store } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import { isQueryNode } from './query-node.js'

/** What `fromStore` gives. It only stands for `Selected`, in a list of dependencies. */
export interface Linked<Selected> {
  /** Only in the types. */
  readonly '~linked': Selected
}

/** Stands for another store among what the nodes of one runtime read. */
class Link extends Observable {
  private readonly _runtime: Runtime
  /** Has the other store keep this one alive, or no longer. */
  private readonly _pin: (isPinned: boolean) => void

  constructor(runtime: Runtime, store: Store<unknown>) {
    super()
    const { _pin: pin, _stop: stop } = subscribeWeakly(store, this)
    this._runtime = runtime
    this._pin = pin
    if (runtime._isDisposed) stop()
    else runtime._events._on(DISPOSE, stop)
  }

  /** A store with a reader must go on, even if nothing else refers to it. */
  readonly _review = (): void =>
    this._pin([...this._runtime._nodes.values()].some((node) => isQueryNode(node) && node._isNeeded()))

  _pass(): void {
    this._notify()
    this._runtime._flush()
  }
}

/** A function of its own, so that what `store` holds does not hold `link`. */
function subscribeWeakly(
  store: Store<unknown>,
  link: Link,
): { _pin(isPinned: boolean): void; _stop(): void } {
  const ref = weakly(link)
  const held: { _link?: Link; _registry?: FinalizationRegistry<undefined> } = {}
  const stop = store.subscribe(() => (held._link ?? ref.deref())?._pass())
  if (globalThis.FinalizationRegistry) held._registry = new FinalizationRegistry(stop)
  held._registry?.register(link, undefined)
  return {
    _pin(isPinned) {
      held._link = isPinned ? ref.deref() : undefined
    },
    _stop: stop,
  }
}

/** In a query's `deps`, follows a value or node of another store as if it were this store's own. */
export function fromStore<State, Selected = unknown>(
  store: Store<State>,
  selector: (state: State) => Selected,
): Linked<Selected> {
  checkValue("fromStore's store.subscribe", store?.subscribe, FUNCTION)
  checkValue("fromStore's selector", selector, FUNCTION)
  const resolve = (runtime: Runtime): unknown => {
    const links = runtime._feature('fromStore', () => new WeakMap<object, Link>())
    const link = links.get(store) ?? new Link(runtime, store as Store<unknown>)
    links.set(store, link)
    runtime._tracker._note(link)
    // A node reads its dependencies whenever its need changes.
    runtime._scheduler._defer(link._review)
    return selector(store.getState())
  }
  return snapshot({ toJSON: ownedBy({ _kind: 'link', _resolve: resolve }) }) as never
}
