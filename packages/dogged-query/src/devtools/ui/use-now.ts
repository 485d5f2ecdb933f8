import { useEffect, useReducer } from 'react'
import type { Store } from '../../store/runtime.js'
import { followChanges } from '../engine/store.js'

/** However fast the store changes, the panel is drawn at most this often, in ms. */
const SHORTEST_GAP = 100

/**
 * Renders the component again soon after anything in the store changes, and every `interval` ms for ages and readers,
 * which change with no word to anyone. Gives the time, and a function that renders it at once.
 */
export function useNow(store: Store<unknown>, interval = 1000): [now: number, redraw: () => void] {
  const [, redraw] = useReducer((count: number) => count + 1, 0)

  useEffect(() => {
    let soon: ReturnType<typeof setTimeout> | undefined
    const redrawSoon = (): void => {
      soon ??= setTimeout(() => {
        soon = undefined
        redraw()
      }, SHORTEST_GAP)
    }
    const clock = setInterval(redrawSoon, interval)
    const unsubscribe = followChanges(store, redrawSoon)
    redrawSoon()
    return () => {
      unsubscribe()
      clearInterval(clock)
      clearTimeout(soon)
    }
  }, [store, interval])

  return [Date.now(), redraw]
}
