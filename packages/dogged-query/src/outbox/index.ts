import type { Outbox } from '../effect/dispatcher.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { Queue } from './queue.js'
import { indexedDbStorage, type OutboxStorage } from './storage.js'

export type { Outbox, OutboxStorage }

export interface OutboxOptions {
  /** Tells this outbox's records from those of others. Tabs that use one name share one queue. */
  name: string
  /** Default: IndexedDB. */
  storage?: OutboxStorage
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
  const queues = new WeakMap<Runtime, Queue>()
  return {
    _dispatcherFor(node) {
      const queue = queues.get(node._runtime) ?? new Queue(node._runtime, name, storage)
      queues.set(node._runtime, queue)
      queue._addEffect(node)
      return queue
    },
  }
}

/**
 * Resolves once the store's outboxes have been read and their calls show, or after 10 s. Await it before the first
 * render, so that no frame shows a saved value without its queued changes. It never rejects.
 */
export async function outboxesRead<State>(store: Store<State>): Promise<void> {
  const runtime = runtimeOf(store)
  await runtime._beforeWrite._wait()
  runtime._flush()
}
