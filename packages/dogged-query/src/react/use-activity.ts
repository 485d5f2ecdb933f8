import { useSyncExternalStore } from 'react'
import type { EffectNode } from '../effect/effect-node.js'
import { unfinishedTasks } from '../events/unfinished-tasks.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import type { QueryFilter } from '../query/mark-stale.js'
import type { Run } from '../query/run.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import type { NodeTask } from '../store/topics.js'

const none = (): number => 0

function useCount(
  store: Store<unknown>,
  filter: QueryFilter | undefined,
  list: (runtime: Runtime) => NodeTask[],
): number {
  const runtime = runtimeOf(store)
  if (filter !== undefined) checkValue('the filter', filter, FUNCTION)
  const isPicked = (task: NodeTask): boolean =>
    !filter || filter({ name: task._node._name, key: task._publicKey() })
  return useSyncExternalStore(store.subscribe, () => list(runtime).filter(isPicked).length, none)
}

const fetching = (runtime: Runtime): NodeTask[] =>
  [...unfinishedTasks(runtime)].filter(
    (task) => task._kind === 'query' && (task as Run)._handle._read().isFetching,
  )

const pending = (runtime: Runtime): NodeTask[] =>
  [...runtime._nodes.values()].flatMap((node) =>
    node._kind === 'effect' ? (node as EffectNode)._tracker._unsettled() : [],
  )

/** How many of the store's queries are fetching, or of those that `filter` picks. It loads nothing. */
export const useIsFetching = <State>(store: Store<State>, filter?: QueryFilter): number =>
  useCount(store as Store<unknown>, filter, fetching)

/** How many calls of the store's effects are pending, or of those that `filter` picks. A call's `key` is its input. */
export const useIsMutating = <State>(store: Store<State>, filter?: QueryFilter): number =>
  useCount(store as Store<unknown>, filter, pending)
