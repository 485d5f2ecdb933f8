import type { StateCreator, StoreMutatorIdentifier } from 'zustand/vanilla'
import { awaitPersist } from './persist/persist.js'
import { checkOptions, checkValue, FUNCTION } from './platform/check-options.js'
import { QUERY_OPTION_TYPES, type QueryDefaults } from './query/options.js'
import { awaitHolds } from './records/await-holds.js'
import { bindNodes, type Creator, type Setup } from './store/middleware.js'
import type { SessionOptions } from './store/session.js'

type Mutators = [StoreMutatorIdentifier, unknown][]

/** A store with no annotation has the type of what its creator makes. */
type StateOf<State, Made> = unknown extends State ? Made : State

/** The second argument of `queries`: whose data the store holds, and the defaults of its queries. */
export interface StoreOptions<State> extends QueryDefaults<State>, SessionOptions<State> {}

/** The two features that an app turns on with no import of their own. */
function attach(setup: Setup): void {
  awaitPersist(setup)
  awaitHolds(setup._runtime)
}

/**
 * The middleware that binds a store's queries, effects and connections. It goes outermost.
 * Its query options apply to every query whose own are silent; effects take only `connection` and
 * `describeFailure` from them.
 */
export function queries<
  State,
  Outer extends Mutators = [],
  Inner extends Mutators = [],
  Made extends State = State,
>(
  creator: StateCreator<State, Outer, Inner, Made>,
  options?: StoreOptions<NoInfer<StateOf<State, Made>>>,
): unknown extends State ? StateCreator<Made, Outer, Inner> : StateCreator<State, Outer, Inner, Made> {
  checkValue('the creator', creator, FUNCTION)
  const checked = checkOptions(options, { ...QUERY_OPTION_TYPES, owner: FUNCTION, onLogout: FUNCTION })
  return bindNodes(creator as unknown as Creator, checked, attach) as never
}
