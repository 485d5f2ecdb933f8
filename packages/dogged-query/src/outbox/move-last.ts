import type { Call } from '../effect/call.js'

/** Puts these calls after all others, among the pending inputs and among the layers of what they patch. */
export function moveLast(moved: Iterable<Call>): void {
  const calls = [...moved]
  for (const call of calls) call._moveLast()
  for (const tracker of new Set(calls.flatMap((call) => call._trackers))) tracker._reorder()
  for (const target of new Set(calls.flatMap((call) => [...call._targets]))) target._reviewLayers()
}
