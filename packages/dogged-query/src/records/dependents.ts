import type { Entry } from '../query/entry.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import type { Teller } from './word.js'

const waitsOn = (node: QueryNode, above: QueryNode): boolean =>
  node === above || node._dependencies._upstream.some((handle) => waitsOn(handle._node, above))

/**
 * For an entry whose value was `before` until these tellers changed it, the dependent queries that go on with an earlier
 * value. A reply never sends its own query round again, nor any other if it was itself sent round. So nothing loops.
 */
export function sparedInputs(
  entry: Entry,
  tellers: Set<Teller | undefined>,
  before: unknown,
  last: Map<QueryNode, unknown> | undefined,
): Map<QueryNode, unknown> | undefined {
  // Its own reply may have waited for a write, and is no less news for that.
  if ([...tellers].some((by) => !by || (by._node === entry._node && by._key === entry._key))) return
  const spared = new Map<QueryNode, unknown>()
  for (const node of entry._node._runtime._nodes.values()) {
    if (!isQueryNode(node) || !node._dependencies._upstream.some((one) => one === entry._handle)) continue
    const spares = (by?: Teller): unknown => by && (by._isEcho || by._isDownstream || waitsOn(by._node, node))
    if ([...tellers].every(spares)) spared.set(node, last?.has(node) ? last.get(node) : before)
  }
  return spared.size ? spared : undefined
}
