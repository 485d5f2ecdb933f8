// How calls come into a backlog: from the app, from the storage and from other tabs.

import type { Call } from '../effect/call.js'
import { ignore, warn } from '../platform/errors.js'
import type { WireError } from '../platform/wire-error.js'
import { followLogoutNote } from './logout.js'
import { discardRecord, followOutcome } from './outcomes.js'
import type { Parts } from './parts.js'
import { type OutboxRecord, readRecord, writeRecord } from './record.js'
import { type Maker, StoredCall } from './stored-call.js'

/** Stores a call that the app has made, and announces it. Rejects if it cannot be stored. */
export async function storeCall(parts: Parts, call: Call): Promise<void> {
  const { _backlog: backlog, _store: store, _peers: peers } = parts
  const { _input: input, _idempotencyKey: idempotencyKey } = call
  // A parked call that is retried stays its maker's, whoever has signed in since it was listed.
  const { owner } = backlog._parking._recordOf(idempotencyKey) ?? { owner: backlog._readOwner() }
  const text = writeRecord({ effect: call._node._name, input, idempotencyKey, owner })
  // Its turn with the storage may come after another tab's logout, which must still void it.
  const calledAt = Date.now()
  backlog._addUnstored(call, owner)
  await store._step(async () => {
    if (!backlog._isUnstored(call)) return
    const key = store._newKey(idempotencyKey, calledAt)
    await store._set(key, text)
    // It has been discarded meanwhile. A tab that logged out may have emptied the storage just before this arrived.
    if (!backlog._removeUnstored(call)) return discardRecord(parts, key)
    if (!call._isCurrent()) return
    enlist(parts, new StoredCall(key, text, readRecord(text), 'here', call))
    // From here on another tab may send it at any time.
    if (peers._mayExist) call._noteMayHaveLanded()
    peers._post({ type: 'added', key, text })
  })
}

/** Reads the storage, takes up the calls that are new, and notes which of the others are still in it. */
export function catchUp(parts: Parts): Promise<void> {
  const { _backlog: backlog, _store: store } = parts
  const { _logouts: logouts } = backlog
  const read = async (): Promise<void> => {
    followLogoutNote(parts)
    const known = [...backlog._calls._all()]
    const records = await store._records()
    // Known records are left out, since their calls may have ended during the read.
    for (const stored of known) stored._noteRecord(records.delete(stored._key) ? 'found' : 'gone')
    if (logouts === backlog._logouts) admitAll(parts, records, 'earlier')
  }
  return store._step(read).catch((error) => {
    warn(`could not read the outbox "${store._name}"`, error)
    for (const stored of backlog._calls._all()) stored._noteRecord('found')
  })
}

/** For calls whose records have gone with no word of how they ended. */
export function storeAgain({ _backlog: backlog, _store: store }: Parts, calls: StoredCall[]): Promise<void> {
  return store._step(async () => {
    for (const stored of calls) {
      if (!backlog._calls._has(stored)) continue
      stored._noteSent()
      stored._noteRecord('found')
      // If the storage refuses, it is sent all the same.
      await store._set(stored._key, stored._text).catch(ignore)
      if (!backlog._calls._has(stored)) await store._delete(stored._key)
    }
  })
}

export function admitAll(parts: Parts, records: Iterable<[string, string]>, maker: Maker): void {
  const { _backlog: backlog } = parts
  const before = backlog._calls._size
  for (const [key, text] of records) admit(parts, key, text, maker)
  if (backlog._calls._size > before) backlog._moveUnstoredLast()
}

function admit(parts: Parts, key: string, text: string, maker: Maker): void {
  const { _backlog: backlog, _store: store } = parts
  const known = backlog._calls._withKey(key)
  if (maker === 'elsewhere') known?._noteClaimed()
  if (!store._meet(key) || known || parts._runtime._isDisposed) return
  try {
    const record = readRecord(text)
    if (record.parked) admitParked(parts, key, record)
    else enlist(parts, new StoredCall(key, text, record, maker))
    if (!backlog._hasEffect(record.effect)) {
      warn(`kept the outbox record "${key}" unsent: no effect "${record.effect}" uses this outbox so far`)
    }
  } catch (error) {
    store._skip(key)
    warn(`kept the outbox record "${key}" unsent: ${(error as Error).message}`)
  }
}

// Parking and retrying each write a new record and then delete the old, and a tab may close in between.
// So of a parked record and another with its idempotency key, the later holds.

function admitParked(parts: Parts, key: string, record: OutboxRecord): void {
  const { _backlog: backlog, _store: store } = parts
  const queuedKey = backlog._calls._withId(record.idempotencyKey)?._key
  const parkedKey = backlog._parking._keyOf(record.idempotencyKey)
  if (parkedKey === key) return
  if ((queuedKey ?? parkedKey ?? '') > key) return void store._discard(key)
  if (parkedKey) store._discard(parkedKey)
  backlog._parking._add(key, record)
  if (queuedKey) followOutcome(parts, { type: 'failed', key: queuedKey, error: record.parked as WireError })
}

function enlist(parts: Parts, stored: StoredCall): void {
  const { _backlog: backlog, _store: store } = parts
  const { idempotencyKey } = stored._record
  const parkedKey = backlog._parking._keyOf(idempotencyKey)
  const twin = backlog._calls._withId(idempotencyKey)
  if (parkedKey && parkedKey > stored._key) return void store._discard(stored._key)
  if (parkedKey) {
    stored._noteWasParked()
    backlog._parking._remove(parkedKey)
    store._discard(parkedKey)
  }
  if (twin?._text !== stored._text) return void backlog._add(stored)

  // Two tabs have retried one parked call at once. Each keeps the earlier record, which may be on its way already.
  const [kept, dropped] = twin._key < stored._key ? [twin, stored] : [stored, twin]
  kept._noteSent()
  if (kept === stored) backlog._add(stored)
  if (kept._call) dropped._call?._follow(kept._call)
  backlog._abort([dropped])
  store._discard(dropped._key)
}
