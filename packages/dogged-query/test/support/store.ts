import { disposeQueries, queries } from 'dogged-query'
import { onTestFinished } from 'vitest'
import { createStore, type StateCreator } from 'zustand/vanilla'

/** A vanilla store under `queries`, disposed of when the test ends. */
export function storeOf<State>(
  creator: StateCreator<State>,
  defaults?: Parameters<typeof queries<State>>[1],
) {
  const store = createStore<State>()(queries(creator, defaults))
  onTestFinished(() => disposeQueries(store))
  return store
}
