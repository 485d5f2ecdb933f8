import type { PersistOptions, StorageValue } from 'zustand/middleware'
import type { QueryHandle } from '../query/handle.js'
import type { QueryNode } from '../query/query-node.js'
import { type AnyState, ownerOf, type Snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'

export type Options = Partial<PersistOptions<AnyState>> & { name: string }

/** What `persist` stores, and beside it when a tab last logged out, in epoch ms. */
export type Stored = (StorageValue<AnyState> & { doggedQueryLogout?: number }) | null | undefined

/** What `partialize` lets through. */
export interface Selection {
  readonly _queries: QueryNode[]
  /** The saved forms of fields that this store has not bound. */
  readonly _unbound: AnyState
  readonly _plain: AnyState
}

export const fieldsWhere = (
  state: AnyState | undefined,
  isKept: (value: unknown, name: string) => unknown,
): AnyState => Object.fromEntries(Object.entries(state ?? {}).filter(([name, value]) => isKept(value, name)))

/** `partialize` sees each of `forms` under its name, unless the state has that field. */
export function selectToSave(runtime: Runtime, { partialize }: Options, forms: AnyState = {}): Selection {
  const state = runtime._link({ ...forms, ...runtime._state() })
  const selection: Selection = { _queries: [], _unbound: {}, _plain: {} }
  for (const [name, value] of Object.entries(partialize?.(state) ?? state)) {
    const owner = ownerOf(value) as Partial<QueryHandle> | undefined
    // One entry of a family does not stand for the rest.
    const node = owner && !owner._id ? runtime._nodes.get(name) : undefined
    if (value === undefined) continue
    if (node?._restore) selection._queries.push(node as QueryNode)
    else if (value === forms[name]) selection._unbound[name] = value
    // Storage that is not JSON would not call `toJSON` by itself.
    else selection._plain[name] = owner ? (value as Snapshot).toJSON() : value
  }
  return selection
}
