import { setImmediate } from 'node:timers/promises'

/** How many of `refs` survive a full collection. */
export async function survivors(refs: WeakRef<object>[]) {
  // A WeakRef holds its target until the task that made or read it ends.
  for (let round = 0; round < 2; round++) {
    await setImmediate()
    ;(globalThis.gc as () => void)()
  }
  return refs.filter((ref) => ref.deref()).length
}
