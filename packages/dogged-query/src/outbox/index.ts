import type { EffectNode } from '../effect/effect-node.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import { type Store, type World, worldOf } from '../store/world.js'
import { Queue } from './queue.js'
import { indexedDbStorage, type OutboxStorage } from './storage.js'

export type { OutboxStorage }

export interface OutboxOptions {
  /** Tells this outbox's records from those of others. Tabs that use one name share one queue. */
  name: string
  /** Default: IndexedDB. */
  storage?: OutboxStorage
}

/** For the `outbox` option of `effect`. */
export interface Outbox {
  /** @internal */
  _open(node: EffectNode): Queue
}

/**
 * Stores each call of its effects before it is sent, and until it has succeeded or failed for good.
 * Calls go in order, one at a time, from one tab, wait out any outage, and resume after a reload.
 */
export function createOutbox(options: OutboxOptions): Outbox {
  const { name, storage = indexedDbStorage() } = options ?? {}
  if (typeof name !== 'string' || !name)
    throw misuse(`createOutbox needs a name, not ${JSON.stringify(name)}`)
  for (const method of ['entries', 'set', 'del'] as const)
    checkValue(`storage.${method}`, storage?.[method], FUNCTION)
  const queues = new WeakMap<World, Queue>()
  return {
    _open(node) {
      const queue = queues.get(node._world) ?? new Queue(node._world, name, storage)
      queues.set(node._world, queue)
      queue._effects.set(node._name, node)
      return queue
    },
  }
}

/**
 * Resolves once the store's outboxes have been read and their calls show, or after 10 s. Await it before the first
 * render, so that no frame shows a saved value without its queued changes. It never rejects.
 */
export async function outboxesRead<State>(store: Store<State>): Promise<void> {
  const world = worldOf(store)
  await world._resumption
  world._flush()
}
