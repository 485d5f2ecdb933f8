import { useRef, useSyncExternalStore } from 'react'
import { sameItems } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { Slot } from '../query/slot.js'
import { type AnyState, expectOwner } from '../store/node.js'
import type { Task, World } from '../store/world.js'
import { Reader, type Slots } from './reader.js'
import { type Reads, type Selector, track } from './track.js'
import { type ReaderOptions, type View, viewOf } from './view.js'

/** The slots that a selector lists. Their observers, and those of all else that it read, are added to `reads`. */
export function pick(world: World, selector: Selector, reads: Reads, state?: AnyState): Slots {
  const list = track(world, selector, reads, state)
  if (!Array.isArray(list)) throw misuse('the selector must give a list of queries')
  return list.map((query) => {
    if (query === undefined || query === false) return undefined
    const slot = expectOwner<Slot>(query, 'query', 'the selector')._present()
    reads.push(slot._observers)
    return slot
  })
}

/** Reads the queries that `selector` lists, and is their reader while the component is mounted. */
export function useViews(
  world: World,
  selector: Selector,
  options?: ReaderOptions<unknown>,
  suspends?: boolean,
): View[] {
  const ref = useRef<Reader>(undefined)
  ref.current ??= new Reader(suspends)
  const reader = ref.current
  // Each render has its own, so that one which React throws away leaves no trace.
  let views = reader._views

  const read = (isServed?: boolean): View[] => {
    const reads: Reads = []
    const slots = pick(world, selector, reads, isServed ? world._servedState : undefined)
    const isCommitted = reader._committed === read
    if (isCommitted) reader._follow(slots, reads)
    const next = slots.map((slot, index) => viewOf(reader, slot, views[index], options, isServed))
    if (!sameItems(next, views)) views = next
    if (isCommitted) reader._views = views
    return views
  }

  // New with every render, since the selector is. So letting go waits, in case the next render subscribes at once.
  const subscribe = (onChange: Task): Task => {
    world._servedState ??= world._state()
    world._tasks.delete(reader._observer)
    reader._onChange = onChange
    reader._committed = read
    try {
      read()
    } catch {
      // React calls it again, and throws this where a boundary can catch it.
    }
    return () => {
      reader._onChange = reader._committed = undefined
      world._defer(reader._observer)
    }
  }
  return useSyncExternalStore(subscribe, read, () => read(true))
}
