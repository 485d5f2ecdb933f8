import { useState, useSyncExternalStore } from 'react'
import { sameItems } from '../platform/compare.js'
import { misuse } from '../platform/errors.js'
import type { Slot } from '../query/slot.js'
import { expectOwner } from '../store/node.js'
import type { Task, World } from '../store/world.js'
import { observe, type Selector, track } from './track.js'
import { Reader, type ReaderOptions, type View } from './view.js'

export type Slots = (Slot | undefined)[]

function toSlots(list: unknown): Slots {
  if (!Array.isArray(list)) throw misuse('the selector must give a list of queries')
  return list.map((query) =>
    query === undefined || query === false
      ? undefined
      : expectOwner<Slot>(query, 'query', 'the selector')._present(),
  )
}

/** The slots that a selector picks. The observers of those, and of all else that it read, are added to `reads`. */
export function pick(world: World, selector: Selector, reads: Set<Task>[]): Slots {
  const slots = toSlots(track(world, selector, reads))
  for (const slot of slots) if (slot) reads.push(slot._observers)
  return slots
}

/** Reads the queries that `selector` lists, and is their reader while the component is mounted. */
export function useViews(
  world: World,
  selector: Selector,
  options: ReaderOptions<unknown> = {},
  suspends?: boolean,
): View[] {
  const [reader] = useState(() => new Reader(suspends))
  // Each render has its own, so that one which React throws away leaves no trace.
  let views = reader._views
  let served: View[] | undefined

  const show = (slots: Slots, isServed?: boolean): View[] => {
    const next = slots.map((slot, index) => reader._view(slot, views[index], options, isServed))
    if (!sameItems(next, views)) views = next
    return views
  }
  const read = (): View[] => show(toSlots(selector(world._state() as never)))
  const readServed = (): View[] => {
    served ??= show(toSlots(selector((world._servedState ?? world._state()) as never)), true)
    return served
  }

  // New with every render, since the selector is. A reader that leaves and returns in one tick changes nothing.
  const subscribe = (onChange: Task): Task => {
    let stops: (Task | undefined)[] = []
    const stop = (): void => {
      for (const one of stops.splice(0)) one?.()
    }
    const follow = (): void => {
      const reads: Set<Task>[] = []
      let slots: Slots = []
      try {
        slots = pick(world, selector, reads)
      } catch {
        // React runs the selector again, and throws this where a boundary can catch it.
      }
      const held = slots.map((slot) => slot?._retain())
      stop()
      stops = [...held, observe(reads, observer)]
    }
    const observer = (): void => {
      if (!stops.length) return
      follow()
      onChange()
    }
    world._servedState ??= world._state()
    reader._views = views
    follow()
    return stop
  }
  return useSyncExternalStore(subscribe, read, readServed)
}
