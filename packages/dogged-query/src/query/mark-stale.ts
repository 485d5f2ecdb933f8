import { BOOLEAN, checkOptions, FUNCTION } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { BIND } from '../store/topics.js'
import { decodeKey } from './decode-key.js'
import type { Entry } from './entry.js'
import { FAMILY_SEPARATOR, familyIdOf } from './key.js'
import { isQueryNode } from './query-node.js'
import { ALL_STALE, STALE, STALE_UNBOUND } from './topics.js'

/** Picks queries or calls. `key` is a family entry's key, another query's plain dependencies, or an effect's input. */
// biome-ignore lint/suspicious/noExplicitAny: its type follows from `name`, which only the app can tell
export type QueryFilter = (subject: { name: string; key: any }) => boolean

export interface MarkStaleOptions {
  /** Default: every query. */
  filter?: QueryFilter
  /** `false` starts nothing, even for a query that is needed. Default `true`. */
  refetch?: boolean
}

const idOf = (entry: Entry): string => (entry._node._kind === 'family' ? familyIdOf(entry._key) : '')

/** For data that no query shows at present, and that is known only by the text of its key. */
export const decodePublicKey = (key: string): unknown =>
  guarded(() => decodeKey(key.includes(FAMILY_SEPARATOR) ? familyIdOf(key) : key))

function publicKeyOf({ _handle: handle, _node: node, _key: key }: Entry): unknown {
  if (!handle) return decodePublicKey(key)
  return handle._id ? handle._key : node._dependencies._plain
}

/** Has the fields that are bound later start as stale as the rest. */
function followBinding(runtime: Runtime): { _staleAt: number } {
  const all = { _staleAt: 0 }
  runtime._events._on(BIND, (node) => isQueryNode(node) && node._invalidate(all._staleAt))
  return all
}

/** Marks every query stale, or those that `filter` picks: those that are needed refetch now, the rest when they next are. */
export function markQueriesStale<State>(store: Store<State>, options?: MarkStaleOptions): void {
  const { filter, refetch = true } = checkOptions(options, { filter: FUNCTION, refetch: BOOLEAN })
  const runtime = runtimeOf(store)
  const at = runtime._clock._tick()
  const nodes = [...runtime._nodes.values()].filter(isQueryNode)
  const markOne = (entry: Entry): void => {
    if (refetch) {
      runtime._events._emit(STALE, entry._node, at, idOf(entry))
      entry._invalidate(at)
    } else entry._markStale(at)
  }
  if (!filter) runtime._feature('all stale', followBinding)._staleAt = at
  if (!filter && refetch) {
    runtime._events._emit(ALL_STALE, at)
    for (const node of nodes) node._invalidate(at)
  } else {
    // All are picked first, so that a filter that throws changes nothing.
    const picked = nodes
      .flatMap((node) => [...node._cache._all()])
      .filter((entry) => !filter || filter({ name: entry._node._name, key: publicKeyOf(entry) }))
    if (filter)
      runtime._events._emit(STALE_UNBOUND, (name, key) => filter({ name, key: decodePublicKey(key) }), at)
    for (const entry of picked) markOne(entry)
  }
  runtime._flush()
}
