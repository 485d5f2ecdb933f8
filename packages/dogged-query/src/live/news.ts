import type { Reading } from '../ledger/reading.js'
import type { Entry } from '../query/entry.js'
import type { QueryHandle } from '../query/handle.js'
import type { Reply } from '../query/loader.js'
import type { Run } from '../query/run.js'
import { LEAST_STEP } from '../store/clock.js'

/** What a live source gives: a poll's reply, or a stream's items. */
export interface News extends Reply {
  /** Set if it is no news, and its value is the one that the server was asked with. */
  readonly _repeats?: Repeat
}

/** A reading that repeats a value keeps its date, and is no more the server's own shape than that was. */
export type Repeat = Pick<Reading, '_value' | '_updatedAt' | '_revisedAt'>

/** What a request that is sent now asks with. */
export const repeatOf = ({ _previous: value, _base: base }: Entry): Repeat | undefined =>
  base && { _value: value, _updatedAt: base._updatedAt, _revisedAt: base._revisedAt }

/** The server has nothing to add to `previous`. That is a reading of the same value, which pays a fetch that is owed. */
export function noNews(run: Run, previous: Repeat, began: number | undefined): News {
  const { _entry: entry } = run._handle
  const store = (reading: Reading): void => {
    if (entry._isStale) entry._take(run._withEdits({ ...reading, ...previous }))
  }
  return { _repeats: previous, _value: previous._value, _began: began, _store: store }
}

/** Each item is a reading of the instant that it came. They reach the store in one update, and each reaches a `watch`. */
export function itemsAsNews(handle: QueryHandle, items: unknown[], heardAt: number): News {
  const store = (reading: Reading): void => {
    items.forEach((item, index) => {
      const at = heardAt + index * LEAST_STEP
      if (index) for (const reader of handle._readers.items()) reader._keepSnapshot?.()
      handle._entry._take({
        ...reading,
        _value: item,
        _from: at,
        _to: at,
        _source: 'stream',
      })
    })
  }
  return { _store: store }
}

/** For a run that goes on after an answer with no news: whatever failed before is over. */
export function noteHealthy(run: Run): void {
  if (run._progress._failure) run._report({ _phase: 'loading', _failure: undefined })
}
