// An invalidation reaches further than the entries of the tab that makes it, so it travels by the name of its field.

import { type EffectNode, SETTLE } from '../effect/effect-node.js'
import { FamilyCache } from '../query/family-cache.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import { ALL_STALE, STALE } from '../query/topics.js'
import type { StoreNode } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { BIND, RESET } from '../store/topics.js'

/** No field has this name, so a mark that has it is for them all. */
const EVERY_FIELD = ''

/** A query went stale at `at`, or with `id` one key of a family. For an effect, the queries that list it did. */
export interface Mark {
  field: string
  at: number
  id?: string | undefined
}

/** The invalidations that one tab gives to the others and takes from them. */
export class SyncedMarks {
  private readonly _runtime: Runtime
  private readonly _isSynced: (field: string) => boolean
  private readonly _stops: (() => void)[]
  private _unposted: Mark[] = []
  /** The latest mark that has come for each whole field, for the queries that are bound later. */
  private readonly _heard = new Map<string, Mark>()
  private _isMarking = false

  constructor(runtime: Runtime, isSynced: (field: string) => boolean, onNews: () => void) {
    const { _events: events } = runtime
    const note = (node: Pick<StoreNode, '_name'>, at: number, id?: string): void => {
      if (this._isMarking) return
      this._unposted.push({ field: node._name, at, id })
      onNews()
    }
    this._runtime = runtime
    this._isSynced = isSynced
    this._stops = [
      events._on(STALE, (node, at, id) => isSynced(node._name) && note(node, at, id)),
      events._on(SETTLE, note),
      events._on(ALL_STALE, (at) => note({ _name: EVERY_FIELD }, at)),
      events._on(BIND, (node) => {
        const catchUp = (): void => {
          for (const mark of this._heard.values()) this._apply(mark, node)
        }
        catchUp()
        // Only then does it know which effects it lists.
        runtime._scheduler._defer(catchUp)
      }),
      events._on(RESET, () => {
        this._unposted = []
        this._heard.clear()
      }),
    ]
  }

  _takeNews(): Mark[] {
    return this._unposted.splice(0)
  }

  _hear(mark: Mark): void {
    const earlier = this._heard.get(mark.field)
    if (!mark.id && (!earlier || earlier.at < mark.at)) this._heard.set(mark.field, mark)
    for (const node of this._runtime._nodes.values()) this._apply(mark, node)
  }

  _stop(): void {
    for (const stop of this._stops) stop()
  }

  /** The floors that it raises are news, since this tab may have sent a value that the mark has overtaken. */
  private _apply({ field, at, id }: Mark, node: StoreNode): void {
    if (!isQueryNode(node) || !this._isSynced(node._name)) return
    const marked = this._runtime._nodes.get(field)
    const isMarked = field === EVERY_FIELD || marked === node
    if (!isMarked && !node._dependencies._effects.has(marked as EffectNode)) return
    this._isMarking = true
    if (id) invalidateKey(node, id, at)
    else node._invalidate(at)
    this._isMarking = false
  }
}

function invalidateKey({ _cache: cache }: QueryNode, id: string, at: number): void {
  if (cache instanceof FamilyCache) for (const entry of cache._allWith(id)) entry._invalidate(at)
}
