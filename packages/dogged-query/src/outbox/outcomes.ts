// How calls leave a backlog, and how the storage and the other tabs come to know.

import type { Call } from '../effect/call.js'
import { abortError, warn } from '../platform/errors.js'
import { fromWire, toWire } from '../platform/wire-error.js'
import type { Verdict } from './delivery.js'
import type { Parts } from './parts.js'
import type { Outcome } from './peers.js'
import { writeRecord } from './record.js'
import type { StoredCall } from './stored-call.js'

/** Deletes a record. This tab may close before that is done, and another may open and read it meanwhile. */
async function removeRecord({ _store: store, _peers: peers }: Parts, outcome: Outcome): Promise<void> {
  peers._post(outcome)
  // Not behind the other steps: a long burst of calls being stored would hold this one up.
  await store._discard(outcome.key)
  peers._post(outcome)
}

export function discardRecord(parts: Parts, key: string): Promise<void> {
  const error = toWire(abortError(parts._store._name))
  return removeRecord(parts, { type: 'failed', key, error, isDiscarded: true })
}

/** This tab has sent a call, and has the verdict. */
export async function conclude(parts: Parts, stored: StoredCall, verdict: Verdict): Promise<void> {
  const { _backlog: backlog } = parts
  const { _key: key } = stored
  if (verdict._is === 'interrupted' || verdict._is === 'unauthorised') return
  const at = parts._runtime._clock._tick()
  if (verdict._is === 'parked') return parts._store._step(() => park(parts, stored, verdict._error, at))
  if (!backlog._calls._remove(stored)) return
  if (verdict._is === 'success') {
    await removeRecord(parts, { type: 'succeeded', key, result: verdict._result, at })
    backlog._end(stored, (call) => call._succeed(verdict._result, at))
  } else {
    await removeRecord(parts, { type: 'failed', key, error: toWire(verdict._error), at })
    backlog._end(stored, (call) => call._fail(verdict._error, at))
  }
}

/** A tab of an earlier release deletes any key that it hears has failed, so a parked call gets a new one. */
async function park(parts: Parts, stored: StoredCall, error: Error, at: number): Promise<void> {
  const { _backlog: backlog, _store: store, _peers: peers } = parts
  if (!backlog._calls._has(stored)) return
  const record = { ...stored._record, parked: toWire(error) }
  const text = writeRecord(record)
  let key = store._newKey(record.idempotencyKey)
  try {
    await store._set(key, text)
    await store._discard(stored._key)
  } catch (failure) {
    // The old record stays, so that the next page load tries it again.
    key = stored._key
    store._skip(key)
    warn(`could not park the outbox record "${key}"`, failure)
  }
  // It has been cancelled meanwhile, or the user has logged out.
  if (!backlog._calls._remove(stored)) return discardRecord(parts, key)
  if (key !== stored._key) {
    peers._post({ type: 'added', key, text })
    peers._post({ type: 'failed', key: stored._key, error: record.parked, at })
  }
  backlog._parking._add(key, record, error)
  backlog._end(stored, (call) => call._fail(error, at))
}

/** A call has ended in another tab, which may close before it has removed the record. */
export async function followOutcome(parts: Parts, outcome: Outcome): Promise<void> {
  const { _backlog: backlog, _store: store } = parts
  const { _clock: clock } = parts._runtime
  const { key, at } = outcome
  const stored = backlog._calls._withKey(key)
  const settle = (call: Call): void => {
    if (outcome.type === 'succeeded') call._succeed(outcome.result, at)
    else if (!outcome.isDiscarded) call._fail(fromWire(outcome.error), at)
    else {
      backlog._abort([stored as StoredCall])
      call._invalidate(clock._tick())
    }
    call._interrupt(abortError(call._node._name))
  }
  if (at) clock._tick(at)
  backlog._parking._remove(key)
  if (stored && backlog._calls._remove(stored)) backlog._end(stored, settle)
  await store._discard(key)
}
