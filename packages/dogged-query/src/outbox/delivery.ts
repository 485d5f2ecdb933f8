import { UNAUTHORISED } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import { isTurnedAway, sendCall } from '../effect/send.js'
import { isSent } from '../ledger/patch.js'
import { abortError, guarded } from '../platform/errors.js'
import { calculateBackoffDelay } from '../retry/backoff.js'
import { describeFailure, type FailureDescription } from '../retry/failure.js'
import { mayRetry } from '../retry/policy.js'
import { Relay } from '../retry/relay.js'
import type { GateNode } from '../store/gate.js'
import type { Note } from './format.js'

/** How sending a stored call has ended. Only the first two can take it out of the outbox. */
export type Verdict =
  | { readonly _is: 'succeeded'; readonly _result: unknown }
  | { readonly _is: 'refused' | 'parked' | 'unauthorised'; readonly _error: Error }
  | { readonly _is: 'interrupted' }

/** Where a call's attempts are remembered. */
export interface Logbook {
  _read(): Note
  _write(note: Note): Promise<unknown>
  /** Somebody has inherited the call since its turn began, and has an earlier one. */
  _hasLostPlace(): boolean
  /** The last chance to interrupt the call before an attempt. */
  _check(): void
}

const CONFLICT = 409
const TOO_MANY_REQUESTS = 429

/** The statuses that say that the request itself is wrong. Any other 4xx may be the session's fault, or a proxy's. */
const REFUSALS = [400, 404, 405, CONFLICT, 410, 412, 413, 415, 422]

/** With these a gateway says that it has had no answer. */
const NO_ANSWER = [502, 504, 520, 522, 524]

/** For this many ms after a try has gone unanswered, the server may still be at work on it. */
const MAY_BE_RUNNING = 30_000

/** Sending again is safe, so the defaults are those of a query. */
const DEFAULTS = { retry: 5, timeout: 30_000 }

const asksToWait = ({ status, retryAfter }: FailureDescription): boolean =>
  status === TOO_MANY_REQUESTS || retryAfter !== undefined

/** Sends a stored call until there is a verdict. Interrupting the call ends this, and leaves the call as it is. */
export async function deliver(
  call: Call,
  previous: unknown,
  logbook: Logbook,
  gate: GateNode,
): Promise<Verdict> {
  const { _clock: clock } = call._node._runtime
  const options = gate._refine({ ...DEFAULTS, ...call._node._options })
  const describe = (error: Error): FailureDescription => describeFailure(error, options)
  const relay = new Relay({ _outagesAreFree: true, _leastWait: (retryAfter) => retryAfter }, 'auto', [call])
  call._waitFor(() => ({ _skip: () => relay._skipWait(), _cancel: (reason) => relay._remove(call, reason) }))
  /** The status of the failure that was last found worth a retry. */
  let retried: number | undefined
  let attempts = 0

  /** A server answers with a 409 while an earlier try with the same key is still running. */
  function isOverlap(error: Error): boolean {
    const { unansweredAt = -Infinity } = logbook._read()
    return describe(error).status === CONFLICT && clock._tick() - unansweredAt < MAY_BE_RUNNING
  }

  function retry(attempt: number, error: Error): boolean {
    const failure = describe(error)
    if (failure.status === UNAUTHORISED || asksToWait(failure)) return false
    const count = typeof options.retry === 'function' ? 0 : Number(options.retry)
    if (!mayRetry(options, attempt, error) && !(isOverlap(error) && attempt < count)) return false
    retried = failure.status
    return true
  }

  /** The worst is stored before the request goes, since the page may not live to store anything after it. */
  async function attempt(send: () => unknown): Promise<unknown> {
    const number = ++attempts
    const before = logbook._read()
    const now = clock._tick()
    const sentAt = before.sentAt ?? now
    const { _changes: changes } = call
    const { _from: opened } = changes
    // The window opens as the note says, or a later read of that would open it in the past.
    changes._setFrom(Math.min(opened, now))
    await logbook._write({
      sentAt,
      unansweredAt: now + Math.min(options.timeout ?? Infinity, DEFAULTS.timeout),
    })
    logbook._check()
    const isLatest = (): boolean => number === attempts && relay._isCurrent()
    if (isLatest() && before.sentAt === undefined && logbook._hasLostPlace()) {
      logbook._write(before)
      changes._setFrom(opened)
      call._interrupt(abortError(call._node._name))
      return call._reportQueued()
    }
    const objection = gate._objectionTo(relay)
    try {
      if (objection) throw objection
      return isLatest() && relay._isInFlight ? await send() : undefined
    } catch (error) {
      const { status } = describe((error ?? {}) as Error)
      const isOver = objection || (!!status && status >= 300 && !NO_ANSWER.includes(status))
      if (isLatest() && (objection || isTurnedAway(error, options))) changes._takeBackAttempt(opened)
      const after = {
        sentAt: isSent(changes) ? sentAt : undefined,
        unansweredAt: isOver ? before.unansweredAt : clock._tick(),
      }
      if (isLatest()) logbook._write(after)
      throw error
    }
  }

  for (let waits = 0; ; waits++) {
    try {
      return {
        _is: 'succeeded',
        _result: await sendCall(call, relay, { ...options, retry }, previous, gate, attempt),
      }
    } catch (thrown) {
      if (!relay._isCurrent()) return { _is: 'interrupted' }
      const error = thrown as Error
      const failure = describe(error)
      const { status = 0, retryAfter = 0 } = failure
      if (status === UNAUTHORISED) return { _is: 'unauthorised', _error: error }
      if (!asksToWait(failure)) {
        const isRefused = REFUSALS.includes(status) && !isOverlap(error) && status !== retried
        return { _is: isRefused ? 'refused' : 'parked', _error: error }
      }
      const asked = guarded(() => options.retryDelay?.(waits, error))
      const wait = Math.max(
        retryAfter,
        asked !== undefined && asked >= 0 ? asked : calculateBackoffDelay(waits),
      )
      const waited = relay._sleep(wait)
      relay._report({ _phase: 'retrying', _failure: error, _retryAt: Date.now() + wait }, true)
      await waited
      relay._report({})
    }
  }
}
