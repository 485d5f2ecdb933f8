import { checkValue, FUNCTION } from '../platform/check-options.js'
import { ownedBy, snapshot } from './node.js'
import type { Store, World } from './world.js'

const followed = /* @__PURE__ */ new WeakMap<World, WeakSet<object>>()

/**
 * In a query's `deps`, follows a value or node of another store as if it were this store's own.
 * The other store keeps this one alive until `disposeQueries`.
 */
export function fromStore<State>(store: Store<State>, selector: (state: State) => unknown): unknown {
  checkValue("fromStore's store.subscribe", store?.subscribe, FUNCTION)
  checkValue("fromStore's selector", selector, FUNCTION)
  const follow = (world: World): unknown => {
    const stores = followed.get(world) ?? new WeakSet()
    if (!stores.has(store) && !world._isDisposed) {
      followed.set(world, stores.add(store))
      const catchUp = (): void => {
        world._touch()
        world._flush()
      }
      world._cleanups.add(store.subscribe(catchUp))
    }
    return selector(store.getState())
  }
  return snapshot({ toJSON: ownedBy({ _kind: 'link', _resolve: follow }) })
}
