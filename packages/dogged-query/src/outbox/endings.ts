import { savedIdIn } from '../effect/relations.js'
import { toWire } from '../platform/wire-error.js'
import type { Verdict } from './delivery.js'
import { type Ending, predates } from './format.js'
import type { Parts } from './parts.js'
import type { Ended } from './peers.js'
import type { StoredCall } from './stored-call.js'

function isBehindParked(parts: Parts, stored: StoredCall): boolean {
  const { _key: key = '' } = stored
  return (
    parts._display._hasParked && parts._backlog._some((other) => other._cause && (other._key ?? key) < key)
  )
}

/** Parks or ends a call that this tab has sent. `turn` lasts as long as it has had the lock since. */
export async function conclude(
  parts: Parts,
  stored: StoredCall,
  verdict: Verdict,
  turn: AbortSignal,
): Promise<void> {
  const { _backlog: backlog, _display: display, _peers: peers } = parts
  if (verdict._is === 'interrupted' || !backlog._has(stored)) return
  const at = parts._runtime._clock._tick()
  const error = verdict._is === 'succeeded' ? undefined : verdict._error
  // A refusal may only mean that the call needed one that is parked.
  const isKept = error && (verdict._is === 'parked' || isBehindParked(parts, stored))
  if (!isKept) stored._noteOver()
  // A failure may park other calls too.
  const makers = (error ? backlog._all() : [stored]).map(({ _record: record }) => record.maker)
  const reporters = { sender: peers._self, closed: await peers._closedAmong(makers) }
  if (isKept) {
    await parts._writer._park(stored, error, { error: toWire(error), at, reporters }, turn)
    return turn.aborted ? parts._reader._read() : parts._refresh()
  }
  const ending: Ending = { how: 'refused', at, sentAt: stored._note.sentAt, reporters }
  if (verdict._is === 'succeeded') {
    const node = backlog._effects.get(stored._record.effect)
    const { creates } = stored._record
    const savedId = node && creates && savedIdIn(node, creates.id, verdict._result)
    Object.assign(ending, { how: 'succeeded', result: verdict._result, savedId })
  } else ending.error = toWire(verdict._error)
  const filed = await parts._writer._finish(stored, ending)
  if (backlog._has(stored))
    display._end(stored._key, stored._record, filed, filed === ending ? error : undefined)
  parts._reviewPresence()
}

/** Ends a call that has ended in another tab. It is called in a step. */
export async function followEnd(parts: Parts, ended: Ended): Promise<void> {
  const { _display: display, _runtime: runtime } = parts
  const { key, record, ending, isFiled } = ended
  const stored = parts._backlog._get(record.idempotencyKey)
  if (predates(record, runtime._session._since) || runtime._isDisposed) return
  // Its maker took it for unsent. It goes on, or its successor would not get its result.
  if (ending.how === 'replaced' && stored?._note.sentAt !== undefined) return
  runtime._clock._witness(ending.at)
  if (!stored?._isOver) display._end(key, record, ending)
  if (!stored && !isFiled && ending.how === 'succeeded') display._noteUnseen(record, ending)
  parts._reviewPresence()
  runtime._flush()
  // The tab that ended it may close before it has told the storage.
  if (!isFiled) await parts._writer._file(ended)
  parts._sender._noteEnd()
}
