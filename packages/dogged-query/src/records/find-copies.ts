import { isPlainObject } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { Holds } from '../query/holds.js'
import { type AnyState, expectOwner, resolveLinks } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import type { Copies } from './copies.js'
import type { HeldRecord } from './record.js'
import type { RecordsNode } from './records-node.js'

/** A query or an effect. */
export interface Holder {
  readonly _runtime: Runtime
  readonly _name: string
  readonly _options: { readonly holds?: Holds<AnyState, unknown> }
}

/** The copies that `holds` names in `value`. What cannot be one is left out, and `onFault` hears of the first. */
export function findCopies(
  holder: Holder,
  value: unknown,
  onFault?: (error: unknown) => void,
): Copies<HeldRecord> {
  const { _runtime: runtime, _name: name } = holder
  const copies: Copies<HeldRecord> = new Map()
  let fault: unknown
  const hold = (kind: unknown, held: unknown): void => {
    const node = expectOwner<RecordsNode>(resolveLinks(kind, runtime), 'records', `hold() in "${name}"`)
    for (const item of Array.isArray(held) ? held : [held]) {
      if (item === undefined || item === null) continue
      const id = isPlainObject(item) ? node._spec._idOf(item) : undefined
      if (id !== undefined && id !== null && typeof id !== 'object') copies.set(item, node._recordFor(id))
      else
        fault ??= misuse(
          `"${name}" holds one of "${node._name}" ${isPlainObject(item) ? `whose id is ${id}` : 'that is not a plain object'}`,
        )
    }
  }
  try {
    holder._options.holds?.(value, { state: runtime._state(), hold })
  } catch (error) {
    fault ??= error
  }
  if (fault) onFault?.(fault)
  return copies
}
