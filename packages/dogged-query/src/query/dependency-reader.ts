import { sameItems } from '../platform/compare.js'
import { report } from '../platform/errors.js'
import type { AnyState } from '../store/node.js'
import { moveObserver, type Observable, type Observer } from '../store/observable.js'
import {
  type Dependencies,
  keyOf,
  NO_DEPENDENCIES,
  refuseCycle,
  select,
  sortDependencies,
} from './dependencies.js'
import { copyKey } from './key.js'
import type { QueryNode } from './query-node.js'

/** The key of a query whose dependencies have not been read, or cannot be. */
export const NO_KEY = '?'

const isObject = (value: unknown): boolean => typeof value === 'object' && !!value

function withCopies(read: Dependencies, copies: unknown[]): Dependencies {
  const values = read._values.map((value) => copies[read._plain.indexOf(value)] ?? value)
  return { ...read, _plain: copies, _values: values }
}

/** Reads one node's dependencies, and has the node revisited when anything that they read changes. */
export class DependencyReader implements Observer {
  private readonly _node: QueryNode
  private _reads: Observable[] = []
  /** What the key was last made from. */
  private _keyParts: unknown[] | undefined
  /** The plain values among those as they were then, unless none is an object. */
  private _copies: unknown[] | undefined

  constructor(node: QueryNode) {
    this._node = node
  }

  _onChange(): void {
    this._node._runtime._scheduler._revisit(this._node)
  }

  /**
   * Dependencies that cannot be read are reported once, and count as none.
   * `isThorough` finds even those that have been changed in place, as is worth doing before a request.
   */
  _read(state: AnyState, isThorough: boolean): [Dependencies, key: string] {
    const node = this._node
    const { _runtime: runtime, _dependencies: last } = node
    const reads: Observable[] = []
    let isMisuse = false
    try {
      const next = runtime._tracker._track(
        (tracked) => {
          const selection = select(node, tracked)
          isMisuse = true
          return sortDependencies(node, selection)
        },
        state,
        reads,
      )
      if (!sameItems(next._upstream, last._upstream)) refuseCycle(node, next._upstream)
      const keyParts = [...next._plain, ...next._upstream.map((handle) => handle._entry)]
      const isKnown = sameItems(keyParts, this._keyParts) && !(isThorough && this._copies)
      const key = isKnown ? node._key : keyOf(next, node._name)
      if (!isKnown) this._copies = next._plain.some(isObject) ? next._plain.map(copyKey) : undefined
      this._keyParts = keyParts
      // Another store's queries are followed by way of that store, so that they keep nothing here alive.
      for (const handle of next._upstream) {
        if (handle._node._runtime === runtime) reads.push(handle, handle._node._upstream)
      }
      return [this._copies ? withCopies(next, this._copies) : next, key]
    } catch (error) {
      if (isMisuse && !runtime._isCreated) throw error
      if (!last._fault) report(error)
      this._keyParts = undefined
      const fault = (last._fault ?? error ?? new Error(`"${node._name}" failed with ${error}`)) as Error
      return [{ ...NO_DEPENDENCIES, _fault: fault }, NO_KEY]
    } finally {
      if (!sameItems(reads, this._reads)) moveObserver(this, this._reads, reads)
      this._reads = reads
    }
  }
}
