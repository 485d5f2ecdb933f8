import type { StoreApi } from 'zustand/vanilla'
import { misuse } from '../platform/errors.js'
import { checkSetUp, nameNestedNodes } from './misuse-checks.js'
import { type AnyState, ownerOf, snapshot } from './node.js'
import { type PersistApi, tamePersist } from './persist.js'
import { type Update, World } from './world.js'

type Api = StoreApi<AnyState> & { persist?: PersistApi }
type Setter = (update: Update, replace?: boolean, ...rest: unknown[]) => void
export type Creator = (set: Setter, get: () => AnyState, api: Api) => AnyState

const notOutermost = (): Error => misuse('queries() must be the outermost middleware')

/** The `queries` middleware, without its public types. */
export function bindNodes(creator: Creator, defaults: object): Creator {
  return (outerSet, get, api) => {
    if (outerSet !== api.setState) throw notOutermost()
    if (process.env.NODE_ENV !== 'production') checkSetUp(outerSet, api)
    const world = new World(api, defaults)
    const made: AnyState[] = []
    let initial: AnyState | undefined

    const bind = (state: AnyState): AnyState => {
      const bound = world._bind(state)
      made.push(state)
      // Copies, so that a snapshot that merely dates from the start does not reset its node.
      if (!initial)
        for (const { _name } of world._nodes) world._initial[_name] = snapshot(bound[_name] as object)
      initial ??= { ...bound, ...world._initial }
      return bound
    }

    const set: Setter = (...args) => {
      if (!initial) return outerSet(...args)
      let update = args[0] as AnyState
      // The devtools middleware passes `replace` on for every update but its own. Those are the state as the
      // creator made it, for a reset, or a whole state that has been through JSON, for time travel.
      const mayBeDevtools =
        args.length < 2 && api.setState !== set && '__REDUX_DEVTOOLS_EXTENSION__' in (globalThis.window ?? {})
      if (mayBeDevtools && made.includes(update)) update = { ...update, ...world._initial }
      const isTravel =
        mayBeDevtools && world._nodes.every(({ _name }) => update?.[_name] && !ownerOf(update[_name]))
      world._write(update, args[1], (next) => outerSet(next, true, args[2]), isTravel ? 'travel' : undefined)
    }
    api.setState = set

    // `persist` announces itself just before it reads, which is the last moment to get ahead of it.
    Object.defineProperty(api, 'persist', {
      configurable: true,
      set(persist: PersistApi) {
        if (world._isCreated) throw notOutermost()
        delete api.persist
        api.persist = persist
        bind(api.getInitialState())
        tamePersist(world, persist)
      },
    })
    const state = bind(creator(set, get, api))
    if (process.env.NODE_ENV !== 'production') nameNestedNodes(state)
    api.getInitialState = () => initial as AnyState
    world._isCreated = true
    if (!world._isUnsaved) world._label = undefined
    return state
  }
}
