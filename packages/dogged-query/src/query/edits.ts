// The app's own changes to a query's value.

import { madeUp } from '../ledger/ledger.js'
import { hasEnded, mayApply } from '../ledger/patch.js'
import { including, instant, type Reading } from '../ledger/reading.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import type { Entry } from './entry.js'
import type { QueryHandle } from './handle.js'
import { SET } from './topics.js'

/** The base with the writes that have succeeded. The app's value takes the place of one whose callback sets it. */
function settledReading(entry: Entry): Reading {
  const { _base: base } = entry
  let reading = base ? { ...base, _value: entry._value } : madeUp(undefined, Date.now(), 'app')
  for (const patch of entry._log) {
    if (!hasEnded(patch._write)) continue
    const isReplaced = patch._write._isReporting && !patch._isResult
    const isLaid = base && !isReplaced && mayApply(reading, patch)
    reading = including(reading, patch._write, isLaid ? patch._update(reading._value) : reading._value)
  }
  return reading
}

/** The app's value outranks all that was read before it, and proves nothing: it has the writes of the one it replaces. */
export function setValue(handle: QueryHandle, next: unknown, isUpdater = typeof next === 'function'): void {
  const { _entry: entry, _node: node } = handle
  const { _clock: clock, _events: events } = node._runtime
  const last = settledReading(entry)
  const value = isUpdater ? (next as (value: unknown) => unknown)(last._value) : next
  const now = clock._tick()
  const change = instant(clock._idAt(now), now)
  node._cache._noteWork()
  const pending: string[] = []
  events._emit(SET, now, pending)
  const lacking = { _pending: pending.length ? pending : undefined }
  if (isUpdater && !entry._hasWholeValue()) {
    if (value !== undefined) entry._set(including({ ...last, ...lacking }, change, value))
    entry._invalidate(now)
    return
  }
  const window = entry._hasWholeValue() ? last : { ...last, _from: now, _to: entry._base?._to ?? now }
  const own: Reading = {
    ...window,
    _value: value,
    _rank: now,
    ...lacking,
    _asSent: undefined,
    _updatedAt: Date.now(),
    _source: 'app',
    _inputs: node._inputs(),
    _extra: last._extra && { ...last._extra },
  }
  handle._put(including(own, change, value))
}

export function update(handle: QueryHandle, updater: (value: unknown) => unknown): void {
  checkValue(`the updater of "${handle._node._name}"`, updater, FUNCTION)
  const { _clock: clock } = handle._node._runtime
  const now = clock._tick()
  const change = instant(clock._idAt(now), now)
  handle._entry._edit(change, updater)
  handle._run?._noteEdit(change, updater)
}
