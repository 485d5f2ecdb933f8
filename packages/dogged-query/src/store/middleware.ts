import type { StoreApi } from 'zustand/vanilla'
import { checkSetUp, nameNestedNodes, notOutermost } from './misuse-checks.js'
import type { AnyState } from './node.js'
import { Runtime, type Update } from './runtime.js'
import type { Source } from './saved-form.js'
import { isTimeTravel } from './time-travel.js'

type Setter = (update: Update, replace?: boolean, ...rest: unknown[]) => void
export type Creator = (set: Setter, get: () => AnyState, api: StoreApi<AnyState>) => AnyState

/** What a feature that works with an inner middleware may do while the store is being made. */
export interface Setup {
  readonly _runtime: Runtime
  /** Binds what the creator has made, for a middleware that updates the store before it returns. */
  _bindEarly(made: AnyState): void
  /** Names where the app's next update comes from, if that is not the app itself. */
  _attribute(source: Source): void
}

/** The `queries` middleware, without its public types. */
export function bindNodes(creator: Creator, defaults: object, attach: (setup: Setup) => void): Creator {
  return (outerSet, get, api) => {
    if (outerSet !== api.setState) throw notOutermost()
    if (process.env.NODE_ENV !== 'production') checkSetUp(outerSet, api)
    const runtime = new Runtime(api, defaults)
    /** The state as the creator returned it, which is what Redux DevTools resets to. */
    const made = new Set<unknown>()
    let initial: AnyState | undefined
    let nextSource: Source | undefined

    const bind = (state: AnyState): AnyState => {
      const bound = runtime._bindAll(state)
      made.add(state)
      initial ??= { ...bound, ...runtime._pristine }
      return bound
    }

    const set: Setter = (...args) => {
      if (!initial) return outerSet(...args)
      const [given, replace, action] = args
      const source = nextSource ?? (api.setState !== set && isTimeTravel(runtime, args) ? 'travel' : 'app')
      const update = !nextSource && made.has(given) ? { ...given, ...runtime._pristine } : given
      nextSource = undefined
      runtime._update(update, replace, (next) => outerSet(next, true, action), source)
    }
    api.setState = set
    // What a selector reads by way of `get` is tracked too.
    api.getState = () => runtime._tracker._view ?? get()

    attach({
      _runtime: runtime,
      _bindEarly: bind,
      _attribute(source) {
        nextSource = source
      },
    })
    const state = bind(creator(set, api.getState, api))
    if (process.env.NODE_ENV !== 'production') nameNestedNodes(state)
    api.getInitialState = () => initial as AnyState
    runtime._finishCreating()
    return state
  }
}
