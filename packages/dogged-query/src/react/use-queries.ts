import { useMemo } from 'react'
import type { AnyQuery } from '../query/query.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import type { Nothing, QueryResult } from './use-query.js'
import { useViews } from './use-views.js'

/** Reads a list of queries whose length may change. */
export function useQueries<State, List extends readonly (AnyQuery | Nothing)[] | []>(
  store: Store<State>,
  selector: (state: State) => List,
): { -readonly [Index in keyof List]: QueryResult<Exclude<List[Index], Nothing>> } {
  const views = useViews(runtimeOf(store), selector)
  return useMemo(() => views.map((view) => view._result), [views]) as never
}
