import { useEffect } from 'react'
import { create, type StoreApi } from 'zustand'
import { useApp } from '../store'

export const useInspected = create<{ store: StoreApi<object> }>(() => ({ store: useApp }))

/** Has the devtools show a page's own store in place of the app's, while that page is open. */
export function useInspect(store: StoreApi<object>): void {
  useEffect(() => {
    useInspected.setState({ store })
    return () => useInspected.setState({ store: useApp })
  }, [store])
}
