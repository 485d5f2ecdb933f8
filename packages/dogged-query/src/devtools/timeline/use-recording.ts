import { useEffect, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { listConnections } from '../engine/inventory.js'
import { followSteps } from '../engine/steps.js'
import { Recording } from './recording.js'

/** Records the store for as long as the component is mounted. It gives nothing on a server, or before then. */
export function useRecording(store: Store<unknown>): Recording | undefined {
  const [recording, setRecording] = useState<Recording>()

  useEffect(() => {
    const fresh = new Recording()
    const noteConnections = (): void => {
      for (const { name, connection } of listConnections(store))
        fresh.noteConnection(name, connection, Date.now())
    }
    const stops = [
      followSteps(store, (step) => fresh.addStep(step, Date.now())),
      store.subscribe(noteConnections),
    ]
    noteConnections()
    setRecording(fresh)
    return () => {
      for (const stop of stops) stop()
    }
  }, [store])

  return recording
}
