import { useEffect, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { keptFor } from '../engine/store.js'
import { Recording } from './recording.js'

/**
 * The store's own recording, which goes on for as long as the component is mounted with that store.
 * It gives nothing on a server, or before the component has mounted.
 */
export function useRecording(store: Store<unknown>): Recording | undefined {
  const [isMounted, setIsMounted] = useState(false)
  const recording = keptFor(store, () => new Recording(store))

  useEffect(() => {
    setIsMounted(true)
    return recording.attach()
  }, [recording])

  return isMounted ? recording : undefined
}
