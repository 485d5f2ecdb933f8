import type { Task } from '../store/world.js'
import type { Reads } from './track.js'

/** Adds `observer` to each of `reads`, and returns the function that takes it out again. */
export function observe(reads: Reads, observer: Task): Task {
  for (const observers of reads) observers.add(observer)
  return () => {
    for (const observers of reads) observers.delete(observer)
  }
}
