import { BOOLEAN, checkOptions, FUNCTION } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { decodeKey } from './decode-key.js'
import type { Entry } from './entry.js'
import { familyIdOf } from './key.js'
import { isQueryNode } from './query-node.js'
import { STALE } from './topics.js'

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

/** An entry that no query shows at present is known only by the text of its key. */
function publicKeyOf(entry: Entry): unknown {
  const handle = entry._handle
  if (handle) return handle._id ? handle._key : entry._node._dependencies._plain
  return guarded(() => decodeKey(idOf(entry) || entry._key))
}

/** Marks every query stale, or those that `filter` picks: those that are needed refetch now, the rest when they next are. */
export function markQueriesStale<State>(store: Store<State>, options?: MarkStaleOptions): void {
  const { filter, refetch = true } = checkOptions(options, { filter: FUNCTION, refetch: BOOLEAN })
  const runtime = runtimeOf(store)
  const at = runtime._clock._tick()
  const nodes = [...runtime._nodes.values()].filter(isQueryNode)
  if (!filter && refetch) for (const node of nodes) node._invalidate(at)
  else {
    const entries = nodes.flatMap((node) => [...node._cache._all()])
    // All are picked first, so that a filter that throws changes nothing.
    for (const entry of entries.filter(
      (one) => !filter || filter({ name: one._node._name, key: publicKeyOf(one) }),
    )) {
      if (refetch) {
        runtime._events._emit(STALE, entry._node, at, idOf(entry))
        entry._invalidate(at)
      } else {
        entry._markStale(at)
        entry._handle?._tellReaders()
      }
    }
  }
  runtime._flush()
}
