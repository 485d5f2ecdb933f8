import { guarded } from '../platform/errors.js'
import type { Entry } from '../query/entry.js'
import type { QueryHandle } from '../query/handle.js'
import type { Layer, LayerTarget } from '../query/layer.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import { WRITE } from '../query/topics.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { TASK } from '../store/topics.js'
import type { Call } from './call.js'
import { type Lay, patchContext } from './patch.js'

interface Beginning {
  readonly _state: AnyState
  readonly _keys: Map<QueryNode, string>
}

/** One store's calls whose results are to be put in the cache. */
interface Results {
  /** Those that have not ended, oldest first. */
  readonly _expected: Map<Call, Beginning>
  /** Where a result waits for an earlier call's to go beneath it. */
  readonly _unfolded: Set<LayerTarget>
  /** The result of the latest call so far. */
  readonly _latest: WeakMap<LayerTarget, Layer>
  /** When a value last came from the server while a call was expected, by the store's clock. */
  readonly _arrivedAt: WeakMap<LayerTarget, number>
}

function followResults(runtime: Runtime): Results {
  const results: Results = {
    _expected: new Map(),
    _unfolded: new Set(),
    _latest: new WeakMap(),
    _arrivedAt: new WeakMap(),
  }
  runtime._events._on(WRITE, (value, entry, { _source: source, _began: began }) => {
    if (results._expected.size && began !== undefined && source !== 'app')
      results._arrivedAt.set(entry, runtime._clock._tick())
    return value
  })
  runtime._events._on(TASK, (task, milestone) => {
    // A call that is withdrawn is dropped too, and may not come back for days.
    if ((task._isCurrent() && milestone !== 'drop') || !results._expected.delete(task as Call)) return
    for (const target of results._unfolded) {
      target._reviewLayers()
      if (!target._layers.some((layer) => layer._mayFold)) results._unfolded.delete(target)
    }
  })
  return results
}

const resultsOf = ({ _node: node }: Call): Results => node._runtime._feature('results', followResults)

/** Notes the keys that a call begins under. */
export function expectResult(call: Call): void {
  const { _runtime: runtime } = call._node
  const nodes = [...runtime._nodes.values()].filter(isQueryNode)
  const keys = new Map(nodes.map((node) => [node, node._key]))
  resultsOf(call)._expected.set(call, { _state: runtime._state(), _keys: keys })
}

/** The entry that `handle` had when the call began, if that is known and still cached. */
function entryUnder(
  { _keys: keys }: Beginning,
  { _node: node, _id: id }: QueryHandle,
): LayerTarget | undefined {
  // A field that was bound later has had one key all along only if it has no dependencies.
  const key = keys.get(node) ?? (node._spec._deps ? undefined : node._key)
  return key === undefined ? undefined : node._cache._find(key + id)
}

/** Lays the changes that `populate` makes of a call's result. If it cannot, what the call patched goes stale. */
export function populate(call: Call, at: number): void {
  const { _node: node, _value: result } = call
  const { _expected: expected, _unfolded: unfolded, _latest: latest, _arrivedAt: arrivedAt } = resultsOf(call)
  const beginning = expected.get(call)
  const isOldest = (): boolean => !((expected.keys().next().value?._order as number) < call._order)
  const lay: Lay = (patchable, update) => {
    const isQuery = patchable._kind === 'query'
    const target = isQuery
      ? entryUnder(beginning as Beginning, patchable as QueryHandle)
      : patchable._target()
    const last = target && latest.get(target)
    const isLate = !!last && last._write._order > call._order
    // There is no putting it beneath a later call's result that has become part of the value.
    if (!target || (isLate && !target._layers.includes(last))) return void patchable._invalidate?.(at)
    // With no layer of this call's there, nothing has held back a value that may have its change already.
    if (!call._targets.has(target) && (arrivedAt.get(target) as number) > call._order) target._invalidate(at)
    // A value that may have the change already is about to be replaced, and must not keep it twice.
    const mayFold = (): boolean => isOldest() && (target as Entry)._source !== 'overlap'
    const layer: Layer = { _write: call, _apply: update, _mayFold: mayFold }
    if (!isLate) latest.set(target, layer)
    unfolded.add(target)
    call._lay(target, layer)
  }
  const isDone =
    beginning &&
    result !== undefined &&
    guarded(() => {
      node._options.populate?.(result, call._input, patchContext(node, beginning._state, lay))
      return true
    })
  if (!isDone) for (const target of call._targets) target._invalidate(at)
}
