import { checkOptions, checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import { ignore, misuse } from '../platform/errors.js'
import type { QueryFilter } from '../query/mark-stale.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { Saver } from './saver.js'
import type { SavingStorage } from './shelf.js'
import { waitFor } from './wait-for.js'

export type { SavingStorage }

export interface SavingOptions {
  /** Names the saved queries in the storage. The tabs of one app give the same name. */
  name: string
  /** Picks the queries to save. Default: every query. */
  filter?: QueryFilter
  /** Entries that were saved under another version are deleted. Change it when a value changes shape. Default 0. */
  version?: string | number
  /** An entry is deleted this many ms after it was last saved. Default 604,800,000, which is 7 days. */
  maxAge?: number
  /** Default: IndexedDB. */
  storage?: SavingStorage
}

export interface Saving {
  /** Resolves when the saved values and the open outboxes have been read. It never rejects, and waits 10 s at most. */
  readonly restored: Promise<void>
  /** Writes what is still unsaved, and then saves, restores and erases no more. */
  stop(): void
}

const WEEK = 604_800_000

/** In ms. */
const LONGEST_WAIT = 10_000

const OPTION_TYPES = { filter: FUNCTION, version: 'string or number', maxAge: NUMBER }

/**
 * Saves the store's queries for its `owner`, and shows them again on the next visit, offline too. On a server it does
 * nothing, unless it is given a `storage`.
 */
export function saveQueries<State>(store: Store<State>, options: SavingOptions): Saving {
  const runtime = runtimeOf(store, 'the store given to saveQueries')
  const { name, filter, version = 0, maxAge = WEEK, storage } = checkOptions(options, OPTION_TYPES)
  if (typeof name !== 'string' || !name) throw misuse(`saveQueries needs a name, not ${JSON.stringify(name)}`)
  for (const method of storage === undefined ? [] : (['entries', 'get', 'set', 'del'] as const)) {
    checkValue(`saveQueries' storage.${method}`, storage?.[method], FUNCTION)
  }
  if (!runtime._session._options.owner) {
    throw misuse(
      `saveQueries "${name}" must know whose data it saves. Add { owner: (state) => state.userId } to queries(), or { owner: () => 'everyone' } in an app without users.`,
    )
  }
  if (runtime._isDisposed || (runtime._isServer && !storage))
    return { restored: Promise.resolve(), stop: ignore }

  const saver = new Saver(runtime, { name, version, maxAge, storage }, filter)
  return { restored: waitFor(runtime, saver._restored, LONGEST_WAIT), stop: () => saver._stop() }
}
