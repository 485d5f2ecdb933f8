// The ways in which an outbox comes to know of a logout. Each voids the records up to a stamp.

import { discardRecord } from './outcomes.js'
import type { Parts } from './parts.js'
import { stampOf } from './record.js'

/** This tab has logged out: drops every call, here and in the other tabs, and deletes every record. */
export function logOut({ _backlog: backlog, _store: store, _peers: peers }: Parts): void {
  const stamp = store._latestStamp(Date.now())
  store._void(stamp)
  backlog._clear()
  peers._post({ type: 'cleared', stamp })
  store._empty(stamp, true)
}

/**
 * The tab that logged out may not know of all that this one does, and may be gone before it has deleted any.
 * Says whether any record is spared: a tab that has been frozen may read the next user's before it hears this.
 */
export function hearOfLogout(parts: Parts, stamp: number): boolean {
  const { _backlog: backlog, _store: store } = parts
  const known = [...backlog._calls._all()]
  const keys = [...known.map((stored) => stored._key), ...backlog._parking._keys()]
  const wasAnnounced = (key: string): boolean =>
    (backlog._calls._withKey(key)?._maker ?? 'earlier') !== 'earlier'
  const voided = keys.filter((key) => stampOf(key) <= stamp || wasAnnounced(key))
  store._void(stamp)
  backlog._clear()
  // Word of them may reach that tab only now, as if they were the next user's.
  for (const { _key: key, _maker: maker } of known) if (maker === 'here') discardRecord(parts, key)
  store._step(async () => {
    for (const key of voided) await store._discard(key)
  })
  return voided.length < keys.length
}

/** The store has followed another tab's logout, and that tab may not have this outbox. The next user's calls stay. */
export function followLogout({ _backlog: backlog, _store: store, _runtime: runtime }: Parts): void {
  const loggedOutAt = Math.floor(runtime._resetAt)
  // The outbox's own word of a logout is stamped just after the store's, and maybe in the millisecond before.
  const isHeard = store._voidUpTo >= loggedOutAt - 1
  const stamp = store._latestStamp(loggedOutAt)
  backlog._clear()
  if (isHeard) return
  store._void(stamp)
  store._empty(stamp)
}

/** For a logout that this tab was not there to hear of. `isOwnSpared` if it has opened since. */
export function dropUpTo(
  { _backlog: backlog, _store: store }: Parts,
  stamp: number,
  isOwnSpared?: boolean,
): void {
  const isVoid = (key: string): boolean => stampOf(key) <= stamp
  const calls = [...backlog._calls._all()].filter((stored) => !isOwnSpared || stored._maker !== 'here')
  store._void(Math.max(stamp, store._voidUpTo))
  backlog._abort(calls.filter((stored) => isVoid(stored._key)))
  for (const key of backlog._parking._keys().filter(isVoid)) backlog._parking._remove(key)
}

/** A page may close in the tick of its logout, and one in the back-forward cache may not be told of another's. */
export function followLogoutNote(parts: Parts): void {
  const logout = parts._store._unknownLogout()
  if (!logout) return
  dropUpTo(parts, logout.stamp)
  if (!logout.isDone) parts._store._empty(logout.stamp)
}
