import type { Outbox } from '../effect/dispatcher.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { Queue } from './queue.js'
import { RecordStore } from './record-store.js'
import { indexedDbStorage, localLogoutNote, type OutboxStorage } from './storage.js'

export type { Outbox, OutboxStorage }

export interface OutboxOptions<State = RegisteredState> {
  /** Tells this outbox's records from those of others. Tabs that use one name share one queue. */
  name: string
  /** Default: IndexedDB. */
  storage?: OutboxStorage
  /** Says who is signed in. A call is shown and sent only while that is the same as when it was made. */
  owner?: (state: State) => string | number | null | undefined
}

/**
 * Stores each call of its effects before it is sent, and until it has succeeded, been refused or been discarded.
 * Calls go in order, one at a time, from one tab, wait out any outage, and resume after a reload.
 */
export function createOutbox<State = RegisteredState>(options: OutboxOptions<State>): Outbox {
  const { name, owner, storage = indexedDbStorage() } = options ?? {}
  if (typeof name !== 'string' || !name)
    throw misuse(`createOutbox needs a name, not ${JSON.stringify(name)}`)
  for (const method of ['entries', 'set', 'del'] as const)
    checkValue(`storage.${method}`, storage?.[method], FUNCTION)
  if (owner !== undefined) checkValue('owner', owner, FUNCTION)
  const logoutNote = options.storage ? undefined : localLogoutNote(name)
  const queues = new WeakMap<Runtime, Queue>()
  const open = (runtime: Runtime): Queue => {
    const queue =
      queues.get(runtime) ??
      new Queue(runtime, new RecordStore(runtime, name, storage, logoutNote), owner as never)
    queues.set(runtime, queue)
    return queue
  }
  return {
    _open: open,
    _isOpen: (runtime) => queues.has(runtime),
    _dispatcherFor: (node) => open(node._runtime)._addEffect(node),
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
