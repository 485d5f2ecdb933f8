import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import { isQueryNode } from '../query/query-node.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { readSavedForm, type SavedForm } from '../store/saved-form.js'
import { noteServed } from './served.js'

/** The saved form of each query of a store, by field. */
export type DehydratedQueries = Record<string, SavedForm>

/** The store's values as plain data, for `hydrate` or `useHydrate`. Values are handed on as they are. */
export function dehydrate<State>(store: Store<State>): DehydratedQueries {
  const forms = [...runtimeOf(store)._nodes].map(([name, node]) => [name, node._read().toJSON()] as const)
  return Object.fromEntries(forms.filter(([, form]) => form.entries.length))
}

export function takeIn(runtime: Runtime, data: DehydratedQueries | null | undefined): void {
  if (data === undefined || data === null) return
  if (!isPlainObject(data)) return void warn('ignored data to hydrate that did not come from dehydrate()')
  runtime._restore(data, 'hand-over')
  for (const node of runtime._nodes.values()) {
    for (const { key, value, updatedAt, ...extra } of readSavedForm(data[node._name]) ?? []) {
      if (isQueryNode(node))
        noteServed(node._cache._get(key), { _value: value, _updatedAt: updatedAt, _extra: extra })
    }
  }
}

/** Takes in what `dehydrate` gave, keeping each value's age. It never replaces newer data. */
export function hydrate<State>(store: Store<State>, data: DehydratedQueries | null | undefined): void {
  const runtime = runtimeOf(store)
  takeIn(runtime, data)
  runtime._flush()
}
