import type { StoreNode } from './node.js'
import type { Runtime } from './runtime.js'
import { BIND, RESET } from './topics.js'

type Delivery = (node: StoreNode) => void

/** Keeps what a feature has for fields that are not bound yet, until they are or the store is reset. */
export class Unclaimed {
  private readonly _runtime: Runtime
  private readonly _deliveries = new Map<string, Map<string, [Delivery, rank: number]>>()

  constructor(runtime: Runtime) {
    this._runtime = runtime
    runtime._events._on(RESET, () => this._deliveries.clear())
    runtime._events._on(BIND, (node) => {
      for (const [deliver] of this._deliveries.get(node._name)?.values() ?? []) deliver(node)
      this._deliveries.delete(node._name)
    })
  }

  /** Delivers now if the field is bound. While it waits, a later delivery with the same `id` replaces it, unless of a lower `rank`. */
  _whenBound(name: string, id: string, deliver: Delivery, rank = 0): void {
    const node = this._runtime._nodes.get(name)
    if (node) deliver(node)
    else {
      const waiting = this._deliveries.get(name) ?? new Map()
      if (rank < waiting.get(id)?.[1]) return
      waiting.delete(id)
      this._deliveries.set(name, waiting.set(id, [deliver, rank]))
    }
  }
}
