import type { AnyQuery } from '../query/query.js'
import type { NodeOrField } from '../store/field-selector.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { pickList } from './pick.js'
import { type Listed, type ListOptions, useList } from './use-list.js'
import { checkReaderOptions, type Nothing, type QueryResult } from './use-query.js'
import { useViewSource } from './use-views.js'

type QueryResults<List> = {
  -readonly [Index in keyof List]: QueryResult<Listed<Exclude<List[Index], Nothing>>>
}

/** Reads a list of queries whose length may change. */
export function useQueries<
  State,
  List extends readonly (NodeOrField<AnyQuery> | Nothing)[] | [],
  Combined = QueryResults<List>,
>(
  store: Store<State>,
  selector: (state: State) => List,
  options?: ListOptions<QueryResults<List>, Combined>,
): Combined {
  const source = useViewSource(runtimeOf(store), pickList, selector, checkReaderOptions(options))
  return useList(source, options?.combine)[0] as never
}
