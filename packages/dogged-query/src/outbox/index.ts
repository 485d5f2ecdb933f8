import type { Outbox } from '../effect/dispatcher.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import type { TextStorage } from '../platform/text-storage.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import { Archive } from './archive.js'
import type { OwnerOf } from './ownership.js'
import { Queue } from './queue.js'
import { databaseShelf, textShelf } from './shelf.js'
import { withSpareNotes } from './spare-notes.js'

export type { Outbox }

/** Where an outbox keeps its calls, as texts under keys. */
export type OutboxStorage = TextStorage

/** The options of `createOutbox`. */
export interface OutboxOptions<State = RegisteredState> {
  /** Tells this outbox's calls from those of others. Tabs that use one name share one queue. */
  name: string
  /** Default: IndexedDB, which keeps files too. */
  storage?: OutboxStorage
  /** Who is signed in. A call is shown and sent only for the owner who made it. Default: the store's `owner`. */
  owner?: (state: State) => string | number | null | undefined
}

/**
 * Stores each call of its effects before it is sent, and until it has succeeded, been refused or been discarded.
 * Calls go in order, one at a time, from one tab, wait out any outage, and resume after a reload.
 */
export function createOutbox<State = RegisteredState>(options: OutboxOptions<State>): Outbox {
  const { name, owner, storage } = options ?? {}
  if (typeof name !== 'string' || !name)
    throw misuse(`createOutbox needs a name, not ${JSON.stringify(name)}`)
  if (storage !== undefined) {
    for (const method of ['entries', 'set', 'del'] as const)
      checkValue(`storage.${method}`, storage?.[method], FUNCTION)
  }
  if (owner !== undefined) checkValue('owner', owner, FUNCTION)
  const queues = new WeakMap<Runtime, Queue>()

  function open(runtime: Runtime): Queue {
    const known = queues.get(runtime)
    if (known) return known
    if (!owner && !runtime._session._options.owner) {
      throw misuse(
        `the outbox "${name}" needs an owner, since its calls outlive the page. Give queries() the option owner: (state) => state.userId, or owner: () => 'everyone' if the app has no users.`,
      )
    }
    const shelf = storage ? textShelf(name, storage) : withSpareNotes(databaseShelf(name), name)
    const queue = new Queue(runtime, new Archive(name, shelf), owner as OwnerOf | undefined)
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
