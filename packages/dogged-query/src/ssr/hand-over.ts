import { BOOLEAN, checkOptions } from '../platform/check-options.js'
import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import { isQueryNode } from '../query/query-node.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { readSavedForm, type SavedForm, savedForm } from '../store/saved-form.js'
import { admitsHandOver } from '../store/session.js'
import { inboxOf } from './inbox.js'
import { adoptLoads, handOverLoads, type PendingEntry, toHanded } from './pending.js'

/** The saved form of each query of a store, by field. `pending` lists the loads that were still running, and `owner` says whose it is. */
export type DehydratedQueries = Record<string, SavedForm & { pending?: PendingEntry[]; owner?: string }>

export interface DehydrateOptions {
  /** Hands running loads over as promises, for a framework that can stream those. Default `false`. */
  pending?: boolean
}

/** The store's values as plain data, for `hydrate` or `useHydrate`. Values are handed on as they are. */
export function dehydrate<State>(store: Store<State>, options?: DehydrateOptions): DehydratedQueries {
  const withPending = checkOptions(options, { pending: BOOLEAN }).pending
  const data: DehydratedQueries = {}
  const runtime = runtimeOf(store)
  const { _owner: owner } = runtime._session
  for (const node of [...runtime._nodes.values()].filter(isQueryNode)) {
    const entries = [...node._cache._all()].flatMap((entry) => toHanded(entry) ?? [])
    const form = { ...savedForm(entries), ...(owner !== undefined && { owner }) }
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
    if (!entries) return form !== undefined
    if (!admitsHandOver(runtime, form.owner)) return false
    for (const entry of entries) inboxOf(runtime)._deliver(name, entry)
    if (Array.isArray(form.pending)) adoptLoads(runtime, name, form.pending, form.owner)
    return false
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
