import { BOOLEAN, checkOptions } from '../platform/check-options.js'
import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import { isQueryNode } from '../query/query-node.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { readSavedForm, type SavedForm } from '../store/saved-form.js'
import { inboxOf } from './inbox.js'
import { adoptLoads, handOverLoads, type PendingEntry } from './pending.js'

/** The saved form of each query of a store, by field. `pending` lists the loads that were still running. */
export type DehydratedQueries = Record<string, SavedForm & { pending?: PendingEntry[] }>

export interface DehydrateOptions {
  /** Hands running loads over as promises, for a framework that can stream those. Default `false`. */
  pending?: boolean
}

/** The store's values as plain data, for `hydrate` or `useHydrate`. Values are handed on as they are. */
export function dehydrate<State>(store: Store<State>, options?: DehydrateOptions): DehydratedQueries {
  const withPending = checkOptions(options, { pending: BOOLEAN }).pending
  const data: DehydratedQueries = {}
  for (const node of [...runtimeOf(store)._nodes.values()].filter(isQueryNode)) {
    const form = node._toSaved()
    const pending = withPending ? handOverLoads(node) : []
    if (pending.length) data[node._name] = { ...form, pending }
    else if (form.entries.length) data[node._name] = form
  }
  return data
}

export function takeIn(runtime: Runtime, data: DehydratedQueries | null | undefined): void {
  if (data === undefined || data === null) return
  if (!isPlainObject(data)) return void warn('ignored data to hydrate that did not come from dehydrate()')
  const unreadable = Object.entries(data).filter(([name, form]) => {
    const entries = readSavedForm(form)
    for (const entry of entries ?? []) inboxOf(runtime)._deliver(name, entry)
    if (entries && Array.isArray(form.pending)) adoptLoads(runtime, name, form.pending)
    return !entries && form !== undefined
  })
  if (unreadable.length) {
    warn(
      `ignored what was handed over for "${unreadable.map(([name]) => name)}": not a saved form of version 1`,
    )
  }
}

/** Takes in what `dehydrate` gave, once, keeping each value's age. Where it may be outdated, the query refetches. */
export function hydrate<State>(store: Store<State>, data: DehydratedQueries | null | undefined): void {
  const runtime = runtimeOf(store)
  takeIn(runtime, data)
  runtime._flush()
}
