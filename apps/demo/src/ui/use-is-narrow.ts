import { useSyncExternalStore } from 'react'

/** The width below which the style sheets put everything in one column. */
const narrow = matchMedia('(width < 960px)')

function onResize(notify: () => void): () => void {
  narrow.addEventListener('change', notify)
  return () => narrow.removeEventListener('change', notify)
}

export function useIsNarrow(): boolean {
  return useSyncExternalStore(onResize, () => narrow.matches)
}
