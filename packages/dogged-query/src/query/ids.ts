// What keys and records know of the ids that an effect's `creates` names. `effect/creations.ts` answers.

import type { Topic } from '../store/emitter.js'
import type { Runtime } from '../store/runtime.js'

/** The listener gives the value with the server's ids in place of the temporary ones. */
export const WITH_SAVED_IDS: Topic<(value: unknown) => unknown> = 'withSavedIds'

/** The listener gives a promise if the key may hold an id that has yet to be saved. Ask again once it resolves. */
export const UNSAVED_KEY: Topic<(wait: unknown, key: unknown) => unknown> = 'unsavedKey'

/** The server has given another id to what the app knew as `id`. `savedIdOf` already says so. */
export const ID_SAVED: Topic<(id: string, savedId: unknown) => void> = 'idSaved'

/** An id, or a key that holds ids, as the server knows it. It is `value` itself where nothing differs. */
export const savedIdOf = (runtime: Runtime, value: unknown): unknown =>
  runtime._events._pipe(WITH_SAVED_IDS, value)
