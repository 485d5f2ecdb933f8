import type { StoreApi } from 'zustand/vanilla'
import { misuse } from '../platform/errors.js'
import { checkSetUp, nameNestedNodes } from './misuse-checks.js'
import { type AnyState, snapshot } from './node.js'
import { type PersistApi, tamePersist } from './persist.js'
import { type Update, World } from './world.js'

type Api = StoreApi<AnyState> & { persist?: PersistApi }
type Setter = (update: Update, replace?: boolean, ...rest: unknown[]) => void
export type Creator = (set: Setter, get: () => AnyState, api: Api) => AnyState

/** The `queries` middleware, without its public types. */
export function bindNodes(creator: Creator, defaults: object): Creator {
  return (outerSet, get, api) => {
    if (outerSet !== api.setState) throw misuse('queries() must be the outermost middleware')
    if (process.env.NODE_ENV !== 'production') checkSetUp(outerSet, api)
    const world = new World(api, defaults)
    let initial: AnyState | undefined

    const bind = (state: AnyState): AnyState => {
      const bound = world._bind(state)
      // Copies, so that a snapshot that merely dates from the start does not reset its node.
      if (!initial) for (const { _name } of world._nodes) world._initial[_name] = snapshot(bound[_name] as object)
      initial ??= { ...bound, ...world._initial }
      return bound
    }

    const set: Setter = (...args) => {
      if (!initial) return outerSet(...args)
      // The devtools middleware passes `replace` on for every update but its own time travel.
      const isTravel =
        args.length < 2 && api.setState !== set && '__REDUX_DEVTOOLS_EXTENSION__' in (globalThis.window ?? {})
      world._write(args[0], args[1], (next) => outerSet(next, true, args[2]), isTravel ? 'travel' : undefined)
    }
    api.setState = set

    // `persist` announces itself just before it reads, which is the last moment to get ahead of it.
    Object.defineProperty(api, 'persist', {
      configurable: true,
      set(persist: PersistApi) {
        delete api.persist
        api.persist = persist
        bind(api.getInitialState())
        tamePersist(world, persist)
      },
    })
    const created = creator(set, get, api)
    if (!api.persist) delete api.persist

    const state = bind(created)
    if (process.env.NODE_ENV !== 'production') nameNestedNodes(state)
    api.getInitialState = () => initial as AnyState
    world._isCreated = true
    if (!world._isUnsaved) world._label = undefined
    return state
  }
}
