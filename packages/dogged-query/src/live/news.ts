import { ignore } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { Reply } from '../query/loader.js'
import type { Run } from '../query/run.js'

/** What a live source gives: a poll's reply, or a stream's items. */
export interface News extends Reply {
  readonly _items?: unknown[]
}

/** The server is there, and has nothing to add. */
export const NO_NEWS: News = { _store: ignore }

/** Items are never held for a write. They reach the store in one update, and each reaches those who `watch`. */
export function itemsAsNews(handle: QueryHandle, items: unknown[], began?: number, updatedAt?: number): News {
  const store = (): void => {
    const origin = {
      _source: 'stream',
      _began: began ?? handle._node._runtime._clock._tick(),
      _updatedAt: updatedAt ?? Date.now(),
    }
    items.forEach((item, index) => {
      if (index) for (const reader of handle._readers) reader._keepSnapshot?.()
      handle._entry._write(item, origin)
    })
  }
  return { _items: items, _value: items.at(-1), _store: store }
}

/** For a run that goes on after an answer with no news: whatever failed before is over. */
export function noteHealthy(run: Run): void {
  if (run._progress._failure) run._report({ _phase: 'loading', _failure: undefined })
}
