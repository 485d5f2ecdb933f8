import type { StoreApi } from 'zustand/vanilla'
import { misuse } from '../platform/errors.js'
import { copyLazily } from './getters.js'
import { checkSetUp, nameNestedNodes, notOutermost } from './misuse-checks.js'
import type { AnyState } from './node.js'
import { Runtime, type Update } from './runtime.js'
import type { Source } from './saved-form.js'
import { travelledTo } from './time-travel.js'

type Setter = (update: Update, replace?: boolean, ...rest: unknown[]) => void
export type Creator = (set: Setter, get: () => AnyState, api: StoreApi<AnyState>) => AnyState

/** What a feature that works with an inner middleware may do while the store is being made. */
export interface Setup {
  readonly _runtime: Runtime
  /** Binds what the creator has made, for a middleware that updates the store before it returns. */
  _bindEarly(made: AnyState): AnyState
  /** Names where the app's next update comes from, if that is not the app itself. */
  _attribute(source: Source): void
}

/** The `queries` middleware, without its public types. */
export function bindNodes(creator: Creator, defaults: object, attach: (setup: Setup) => void): Creator {
  return (outerSet, get, api) => {
    if (outerSet !== api.setState) throw notOutermost()
    if (process.env.NODE_ENV !== 'production') checkSetUp(outerSet, api)
    const runtime = new Runtime(api, defaults)
    /** The states that stand for the start. Setting one resets every node, those bound since then too. */
    const starts = new WeakSet<object>()
    let firstState: AnyState | undefined
    let initial: AnyState | undefined
    let initialNodes = -1
    let nextSource: Source | undefined

    const getInitialState = (): AnyState => {
      if (initialNodes !== runtime._nodes.size) {
        initial = runtime._link(Object.assign(copyLazily(firstState as AnyState), runtime._pristine))
        initialNodes = runtime._nodes.size
        starts.add(initial)
      }
      return initial as AnyState
    }

    const bind = (made: AnyState): AnyState => {
      if (typeof made !== 'object' || !made || Symbol.iterator in made) {
        throw misuse(`the state under queries() must be an object with fields, not ${String(made)}`)
      }
      const bound = runtime._bindAll(made)
      starts.add(made)
      firstState ??= bound
      return bound
    }

    const set: Setter = (...args) => {
      if (!firstState) return outerSet(...args)
      const [given, replace, action] = args
      const isStart = !nextSource && starts.has(given) && given !== get()
      let source = nextSource ?? (isStart ? 'initial' : 'app')
      let update = isStart ? { ...given, ...runtime._pristine } : given
      if (process.env.NODE_ENV !== 'production' && !nextSource && api.setState !== set) {
        const past = travelledTo(runtime, args, firstState, isStart)
        if (past) [source, update] = ['travel', past]
      }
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
    api.getInitialState = getInitialState
    runtime._finishCreating(state)
    return state
  }
}
