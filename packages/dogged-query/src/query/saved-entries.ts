import { type Reading, SLACK } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import type { SavedEntry, Source } from '../store/saved-form.js'
import type { QueryNode } from './query-node.js'

/** For a value that does not say what it was made from: it goes with the first upstream values that it meets. */
export function adoptInputs(): (inputs: readonly unknown[]) => boolean {
  let adopted: readonly unknown[] | undefined
  return (inputs) => {
    adopted ??= inputs
    return sameItems(adopted, inputs)
  }
}

/** A saved form tells only when its value arrived, which was `age` ms before the stamp `now`. */
export function savedReading(saved: SavedEntry, source: string, now: number, age: number): Reading {
  const { key: _key, value, updatedAt, ...extra } = saved
  const arrivedAt = now - Math.max(age, 0)
  return {
    _value: value,
    // A rank of 0 or less would make it no value of the server's.
    _from: Math.max(arrivedAt - SLACK, Number.MIN_VALUE),
    _to: arrivedAt,
    _updatedAt: updatedAt,
    _source: source,
    _inputs: adoptInputs(),
    _extra: extra,
  }
}

/** Takes in a saved form that has been written over a node. One from storage is stale, and time travel replaces all. */
export function restore(node: QueryNode, entries: SavedEntry[], source: Source): void {
  const { _runtime: runtime } = node
  for (const saved of entries) {
    const now = runtime._clock._tick()
    const age = source === 'travel' ? 0 : Date.now() - saved.updatedAt
    if (now - age <= runtime._resetAt) continue
    const reading = savedReading(saved, source, now, age)
    node._cache._noteWork()
    node._receive(saved.key, (entry) => {
      if (source === 'storage') entry._raise(reading._from)
      entry._take(reading)
    })
  }
}
