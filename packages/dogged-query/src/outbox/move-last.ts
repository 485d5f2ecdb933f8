import type { Call } from '../effect/call.js'

/** Puts these calls after all others, among the pending inputs and among the layers of what they patch. */
export function moveLast(moved: Set<Call>): void {
  const rank = (call: unknown): number => +moved.has(call as Call)
  for (const tracker of new Set([...moved].flatMap((call) => call._trackers))) {
    tracker._calls.sort((left, right) => rank(left) - rank(right))
    tracker._pending = tracker._calls.map((call) => call._input)
    tracker._latest = tracker._calls.at(-1)
    tracker._changed('resume')
  }
  for (const entry of new Set([...moved].flatMap((call) => call._patched))) {
    entry._layers.sort((left, right) => rank(left._write) - rank(right._write))
    entry._dropLayers(() => false)
    entry._slot?._changed('patch')
  }
}
