import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { Holds } from '../query/holds.js'
import { type AnyState, expectOwner, resolveLinks } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { Copy } from './copy.js'
import type { Holder } from './holder.js'
import type { RecordsNode } from './records-node.js'
import type { Fields } from './shapes.js'
import { locate, Place, Tree } from './tree.js'

/** A query or an effect. */
export interface Holding {
  readonly _runtime: Runtime
  readonly _name: string
  readonly _options: { readonly holds?: Holds<AnyState, unknown> }
}

export const isId = (id: unknown): boolean => id !== undefined && typeof id !== 'object'

/** The copies that `holds` names in `value`. What cannot be one is left out, and `onFault` hears of the first. */
export function findCopies(
  { _runtime: runtime, _name: name, _options: options }: Holding,
  value: unknown,
  holder: Holder,
  onFault?: (error: unknown) => void,
): Tree<Copy> {
  const root = new Place(value as Fields)
  const copies: Copy[] = []
  let calls = 0
  let isFlat = false
  let fault: unknown
  const refuse = (what: string): void => {
    fault ??= misuse(`"${name}" holds ${what}`)
  }
  const hold = (kind: unknown, held: unknown): void => {
    const node = expectOwner<RecordsNode>(resolveLinks(kind, runtime), 'records', `hold() in "${name}"`)
    if (node._runtime !== runtime) throw misuse(`"${name}" holds another store's "${node._name}"`)
    isFlat = ++calls === 1 && held === value && Array.isArray(held)
    const items: unknown[] = Array.isArray(held) ? held : [held]
    for (let index = 0; index < items.length; index++) {
      const item = items[index]
      if (item === undefined || item === null) continue
      const id = isPlainObject(item) ? node._spec._idOf(item) : undefined
      if (isId(id)) {
        const copy = new Copy(item as Fields, node._recordFor(id), holder)
        if (isFlat) copy._putIn(root, index)
        copies.push(copy)
      } else
        refuse(
          `one of "${node._name}" ${isPlainObject(item) ? `whose id is ${id}` : 'that is not a plain object'}`,
        )
    }
  }
  try {
    if (value !== undefined) options.holds?.(value, { state: runtime._state(), hold })
  } catch (error) {
    fault ??= error
  }
  // A plain list of rows, which most values are, needs no search.
  let tree = new Tree(root, copies)
  if (!isFlat && copies.length) {
    const byObject = new Map<unknown, Copy>(copies.map((copy) => [copy._value, copy]))
    const top = byObject.get(value) ?? root
    const count = byObject.size
    locate(top, byObject)
    if (byObject.size < count) refuse('an object that is not in its value')
    tree = new Tree(top, [...byObject.values()])
    for (const copy of tree._copies) {
      if (tree._hasInside(copy)) copy._record._node._index._shapes._noteInner(copy)
    }
  }
  if (fault) onFault?.(fault)
  return tree
}
