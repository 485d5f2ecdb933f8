import type { StateCreator, StoreMutatorIdentifier } from 'zustand/vanilla'
import { checkOptions, checkValue, FUNCTION } from './platform/check-options.js'
import { QUERY_OPTION_TYPES, type QueryDefaults } from './query/options.js'
import { bindNodes, type Creator } from './store/middleware.js'

type Mutators = [StoreMutatorIdentifier, unknown][]

/**
 * The middleware that binds a store's queries, effects and connections. It goes outermost.
 * `defaults` apply to every query whose own options are silent; effects take only `connection` from them.
 */
export function queries<State, Outer extends Mutators = [], Inner extends Mutators = []>(
  creator: StateCreator<State, Outer, Inner>,
  defaults?: QueryDefaults<NoInfer<State>>,
): StateCreator<State, Outer, Inner> {
  checkValue('the creator', creator, FUNCTION)
  return bindNodes(creator as unknown as Creator, checkOptions(defaults, QUERY_OPTION_TYPES)) as never
}
