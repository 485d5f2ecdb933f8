import { keyOf, select, sortDependencies } from '../query/dependencies.js'
import type { Entry } from '../query/entry.js'
import type { QueryHandle } from '../query/handle.js'
import type { ShownEntry } from '../query/loader.js'
import { isQueryNode } from '../query/query-node.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'

/** What the server's HTML was rendered from. The browser's first render must show the same. */
interface Served {
  /** Set once the store may hold anything else. Until then it is the present state. */
  _state?: AnyState
  readonly _entries: WeakMap<Entry, ShownEntry | undefined>
}

const servedOf = (runtime: Runtime): Served => runtime._feature('served', () => ({ _entries: new WeakMap() }))

/** The server's HTML never has an optimistic change. */
const bare = ({ _value, _updatedAt, _extra }: ShownEntry): ShownEntry => ({
  _value,
  _shown: _value,
  _updatedAt,
  _extra,
})

/** Without `served`, the HTML has no value for the entry, whatever that gets later. */
export function noteServed(entry: Entry, served: ShownEntry | undefined): void {
  const { _entries: entries } = servedOf(entry._node._runtime)
  entries.set(entry, served ? bare(served) : entries.get(entry))
}

/** From here on the store may differ from the server's: storage is about to be read, or the page is interactive. */
export function freezeServed(runtime: Runtime, state: AnyState = runtime._state()): void {
  const served = servedOf(runtime)
  if (served._state) return
  served._state = state
  for (const node of runtime._nodes.values()) {
    for (const entry of isQueryNode(node) ? node._cache._all() : []) {
      if (entry._hasValue() && !served._entries.has(entry)) noteServed(entry, entry)
    }
  }
}

export const servedState = (runtime: Runtime): AnyState => servedOf(runtime)._state ?? runtime._state()

function keyUnder(handle: QueryHandle, state: AnyState): string {
  const { _node: node } = handle
  const dependencies = sortDependencies(node, select(node, state))
  return keyOf(dependencies, node._name, (upstream) => keyUnder(upstream, state)) + handle._id
}

/** The query as the server had it. */
export function servedQuery(handle: QueryHandle): { _entry: ShownEntry | undefined; _isEnabled: boolean } {
  const { _node: node } = handle
  const { _state: state, _entries: entries } = servedOf(node._runtime)
  let entry: Entry | undefined = handle._entry
  let { _isEnabled: isEnabled } = node._dependencies
  if (state && !node._dependencies._fault) {
    try {
      entry = node._cache._find(keyUnder(handle, state))
      isEnabled = sortDependencies(node, select(node, state))._isEnabled
    } catch {
      // They could not be read on the server either, which then showed no value.
      entry = undefined
    }
  }
  const isInitial = entry?._hasWholeValue() && !entry._hasRealValue()
  const isPresent = entry?._hasValue() && !entries.has(entry) && (!state || isInitial)
  return { _entry: entry && (isPresent ? bare(entry) : entries.get(entry)), _isEnabled: isEnabled }
}
