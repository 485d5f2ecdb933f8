import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { Holds } from '../query/holds.js'
import { type AnyState, expectOwner, resolveLinks } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import type { Copies } from './merge.js'
import { parentsIn } from './parts.js'
import type { HeldRecord } from './record.js'
import type { RecordsNode } from './records-node.js'

/** A query or an effect. */
export interface Holder {
  readonly _runtime: Runtime
  readonly _name: string
  readonly _options: { readonly holds?: Holds<AnyState, unknown> }
}

export const isId = (id: unknown): boolean => id !== undefined && typeof id !== 'object'

/** The copies that `holds` names in `value`. What cannot be one is left out, and `onFault` hears of the first. */
export function findCopies(
  { _runtime: runtime, _name: name, _options: options }: Holder,
  value: unknown,
  onFault?: (error: unknown) => void,
): Copies<HeldRecord> {
  const copies: Copies<HeldRecord> = new Map()
  /** The copies that have yet to be found in the value. */
  const sought: unknown[] = []
  let fault: unknown
  const refuse = (what: string): void => {
    fault ??= misuse(`"${name}" holds ${what}`)
  }
  const hold = (kind: unknown, held: unknown): void => {
    const node = expectOwner<RecordsNode>(resolveLinks(kind, runtime), 'records', `hold() in "${name}"`)
    if (node._runtime !== runtime) throw misuse(`"${name}" holds another store's "${node._name}"`)
    for (const item of Array.isArray(held) ? held : [held]) {
      if (isPlainObject(item)) {
        const id = node._spec._idOf(item)
        if (!isId(id)) refuse(`one of "${node._name}" whose id is ${id}`)
        else {
          copies.set(item, node._recordFor(id))
          if (held !== value) sought.push(item)
        }
      } else if (item !== undefined && item !== null)
        refuse(`one of "${node._name}" that is not a plain object`)
    }
  }
  try {
    options.holds?.(value, { state: runtime._state(), hold })
  } catch (error) {
    fault ??= error
  }
  const found = parentsIn(value, copies, (part, parents) => {
    while (sought.length && parents.has(sought.at(-1))) sought.pop()
    return sought.length && part
  })
  for (const copy of sought) {
    if (!found.has(copy) && copies.delete(copy)) refuse('an object that is not in its value')
  }
  if (fault) onFault?.(fault)
  return copies
}
