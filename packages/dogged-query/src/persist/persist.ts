// Zustand's `persist` reads and writes as it does in any store. It is only kept from seeing nodes, and their updates.

import type { PersistOptions, PersistStorage } from 'zustand/middleware'
import { ignore } from '../platform/errors.js'
import { freezeServed } from '../ssr/served.js'
import { copyLazily, dataFields } from '../store/getters.js'
import type { Setup } from '../store/middleware.js'
import { notOutermost } from '../store/misuse-checks.js'
import { type AnyState, ownerOf } from '../store/node.js'
import { OWN_UPDATE } from '../store/runtime.js'
import { LEAVE, LOGOUT } from '../store/topics.js'
import { dropOldForms, forgetOldForms, setOldFormsAside, withOldForms } from './old-forms.js'

type Storage = PersistStorage<unknown>

type Options = PersistOptions<AnyState, unknown>

interface PersistApi {
  getOptions(): Options
  setOptions(options: Partial<Options>): void
  clearStorage(): void
}

function withoutNodes(state: AnyState): AnyState {
  const plain = copyLazily(state)
  for (const [name, value] of dataFields(state)) if (ownerOf(value)) delete plain[name]
  return plain
}

/** Skips the writes that follow the nodes' own updates. Going around `persist` would go around `devtools` too. */
const skipping = (storage: Storage): Storage => ({
  getItem: (name) => storage.getItem(name),
  setItem: (name, value) => (value.state === OWN_UPDATE ? undefined : storage.setItem(name, value)),
  removeItem: (name) => storage.removeItem(name),
})

/** `persist` announces itself just before it reads, which is the last moment to get ahead of it. */
export function awaitPersist(setup: Setup): void {
  const { _runtime: runtime } = setup
  Object.defineProperty(runtime._api, 'persist', {
    configurable: true,
    set(persist: PersistApi) {
      if (runtime._isCreated) throw notOutermost()
      Object.defineProperty(runtime._api, 'persist', { value: persist, enumerable: true, writable: true })
      hideNodes(setup, persist)
    },
  })
}

function hideNodes(setup: Setup, persist: PersistApi): void {
  const { _runtime: runtime } = setup
  const { setOptions, clearStorage } = persist
  /** The options as the app has given them. */
  let options = persist.getOptions()
  /** Lets the queries load that wait for the latest read. */
  let endRead = ignore

  const hooks: Partial<Options> = {
    partialize(state) {
      if (!runtime._wasOwnUpdate) return withOldForms(runtime, options.partialize?.(withoutNodes(state)))
      // With Zustand 4.5's older options a storage gets only text, and could not tell which write to skip.
      if ('getStorage' in options) throw OWN_UPDATE
      return OWN_UPDATE
    },
    merge(saved, current) {
      const present = runtime._isCreated ? current : setup._bindEarly(current)
      const merged = options.merge?.(setOldFormsAside(runtime, saved), withoutNodes(present))
      freezeServed(runtime, present)
      setup._attribute('storage')
      return merged as AnyState
    },
    onRehydrateStorage(state) {
      const afterwards = options.onRehydrateStorage?.(state)
      const endLast = endRead
      const end = runtime._beforeFetch._shut()
      endRead = end
      endLast()
      return (hydrated, error) => {
        end()
        runtime._session._settleOwner()
        // Zustand 4.5 hands over what it merged, which lacks the nodes.
        afterwards?.(hydrated && runtime._api.getState(), error)
      }
    },
  }

  const apply = ({ storage, ...given }: Partial<Options>): void =>
    setOptions({ ...given, ...hooks, storage: storage && skipping(storage) })
  const leaveItem = (): void => {
    forgetOldForms(runtime)
    // `persist` drops a read that is under way, and never reports its end. Another may follow in this tick.
    Promise.resolve().then(endRead)
  }

  apply(options)
  persist.getOptions = () => options
  persist.setOptions = (given) => {
    const { storage, name } = options
    options = { ...options, ...given }
    // A new wrapper of the same storage would make `persist` drop its read.
    apply(given.storage === storage ? { ...given, storage: undefined } : given)
    if (options.storage !== storage || options.name !== name) leaveItem()
  }
  persist.clearStorage = () => {
    leaveItem()
    return clearStorage()
  }
  // They name no owner, so the next page would take them for the next owner's.
  runtime._events._on(LEAVE, () => forgetOldForms(runtime))
  runtime._events._on(LOGOUT, () => dropOldForms(runtime))
}
