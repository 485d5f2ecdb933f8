import { useMemo } from 'react'
import { type DehydratedQueries, takeIn } from '../ssr/hand-over.js'
import { runtimeOf, type Store } from '../store/runtime.js'

/**
 * Takes in what `dehydrate` gave, during render, so that the hooks below show it in the server's HTML and in the
 * client's first render. The store's other subscribers hear of it after the render.
 */
export function useHydrate<State>(store: Store<State>, data: DehydratedQueries | null | undefined): void {
  const runtime = runtimeOf(store)
  // Running twice is harmless: data never replaces what is as new.
  useMemo(() => {
    takeIn(runtime, data)
    runtime._scheduler._prepare()
  }, [runtime, data])
}
