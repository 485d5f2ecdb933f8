import { ignore } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import { hasSucceeded } from '../query/layer.js'
import type { Reply } from '../query/loader.js'
import type { Run } from '../query/run.js'

/** What a live source gives: a poll's reply, or a stream's items. */
export interface News extends Reply {
  readonly _items?: unknown[]
  /** When the items came, by the store's clock. */
  readonly _heardAt?: number
  /** Set when it is no news: when that was asked, by the store's clock. */
  readonly _quietSince?: number
}

/** The server is there, and has nothing to add. */
export function noNews({ _entry: entry }: QueryHandle, began: number | undefined = 0): News {
  const isInDoubt = entry._source === 'overlap' || (entry._isStale && entry._layers.some(hasSucceeded))
  if (!isInDoubt) return { _quietSince: began, _store: ignore }
  // So the value already had the writes that are laid over it, and their layers must go.
  const confirm = (): unknown =>
    entry._write(entry._value, { _source: 'fetch', _began: began, _updatedAt: entry._updatedAt })
  return { _quietSince: began, _began: began, _store: confirm }
}

/** Items are never held for a write. They reach the store in one update, and each reaches those who `watch`. */
export function itemsAsNews(
  handle: QueryHandle,
  items: unknown[],
  heardAt: number,
  updatedAt: number = Date.now(),
): News {
  const store = (): void => {
    const origin = {
      _source: 'stream',
      _began: Math.max(heardAt, handle._entry._began),
      _updatedAt: updatedAt,
    }
    items.forEach((item, index) => {
      if (index) for (const reader of handle._readers.items()) reader._keepSnapshot?.()
      handle._entry._write(item, origin)
    })
  }
  return { _items: items, _heardAt: heardAt, _value: items.at(-1), _store: store }
}

/** For a run that goes on after an answer with no news: whatever failed before is over. */
export function noteHealthy(run: Run): void {
  if (run._progress._failure) run._report({ _phase: 'loading', _failure: undefined })
}
