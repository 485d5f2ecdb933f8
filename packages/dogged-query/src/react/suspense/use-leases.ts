import { useEffect, useRef } from 'react'
import { misuse } from '../../platform/errors.js'
import type { QueryHandle } from '../../query/handle.js'
import type { Observable } from '../../store/observable.js'
import type { Runtime } from '../../store/runtime.js'
import type { Picker } from '../pick.js'
import type { Selector } from '../track.js'
import type { View } from '../view.js'
import { Lease } from './lease.js'
import { isEmpty, type Selection, suspend } from './suspend.js'
import type { Wait } from './wait.js'

export const isReady = (view: View): boolean => !!view._shown

/** Whether `handle` has just been loaded for a suspended component. */
export const wasAwaited = (handle: QueryHandle): boolean => !!Lease._on(handle)?._hasLoaded()

function select(runtime: Runtime, pick: Picker, selector: Selector): Selection {
  const reads: Observable[] = []
  const handles = pick(runtime, selector, reads)
  if (handles.every((handle) => !!handle)) return { _handles: handles, _reads: reads }
  throw misuse('the selector of a suspense hook must give a query. To read nothing, use useQuery.')
}

const leasesOn = (views: View[]): Lease[] =>
  views.flatMap(({ _handle: handle }) => (handle && !isEmpty(handle) && Lease._on(handle)) || [])

/**
 * Suspends unless every view has something to show. It comes after the subscription, whose effect makes the
 * component a reader in place of its leases.
 */
export function useLeases(runtime: Runtime, pick: Picker, selector: Selector, views: View[]): void {
  // These outlast a suspension only in a component that has mounted, whose last wait can then be ended early.
  const lastWait = useRef<Wait>(undefined)
  const mounted = useRef<object>(undefined)
  useEffect(() => {
    mounted.current = {}
    return () => lastWait.current?._askSoon()
  }, [])
  useEffect(() => {
    for (const lease of leasesOn(views)) lease._noteCommit()
  })
  for (const lease of leasesOn(views)) lease._noteRender()
  const wait = views.every(isReady)
    ? undefined
    : suspend(runtime, () => select(runtime, pick, selector), mounted.current)
  if (wait !== lastWait.current) lastWait.current?._askSoon()
  lastWait.current = wait
  if (wait) throw wait._promise
}
