import { UNAUTHORISED } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import { guarded } from '../platform/errors.js'
import { calculateBackoffDelay } from '../retry/backoff.js'
import { describeFailure, type FailureDescription, isRefusal } from '../retry/failure.js'
import { mayRetry } from '../retry/policy.js'
import { Relay } from '../retry/relay.js'
import type { GateNode } from '../store/gate.js'

/** How sending a stored call has ended. Only the first two take it out of the outbox. */
export type Verdict =
  | { readonly _is: 'success'; readonly _result: unknown }
  | { readonly _is: 'refused' | 'parked' | 'unauthorised'; readonly _error: Error }
  | { readonly _is: 'interrupted' }

/** Whether the server may have begun work under a call's idempotency key. */
export interface SendingHistory {
  readonly _wasSent: boolean
  _noteSent(): void
}

const CONFLICT = 409
const TOO_MANY_REQUESTS = 429

/** Sending again is safe, so the defaults are those of a query. */
const DEFAULTS = { retry: 5, timeout: 30_000 }

const asksToWait = ({ status, retryAfter }: FailureDescription): boolean =>
  status === TOO_MANY_REQUESTS || retryAfter !== undefined

/**
 * Sends a stored call until there is a verdict. Interrupting the call ends this, and leaves the call as it is;
 * `beforeAttempt` is the last chance to.
 */
export async function deliver(
  call: Call,
  history: SendingHistory,
  gate: GateNode,
  beforeAttempt: () => void,
): Promise<Verdict> {
  const options = gate._refine({ ...DEFAULTS, ...call._node._options })
  const describe = (error: Error): FailureDescription => describeFailure(error, options)
  /** An earlier try may still be running, and a server answers that with a 409. */
  const isOverlap = (error: Error): boolean => describe(error).status === CONFLICT && history._wasSent
  /** The status of the failure that was last found worth a retry. */
  let retried: number | undefined

  const retry = (attempt: number, error: Error): boolean => {
    const failure = describe(error)
    if (failure.status === UNAUTHORISED || asksToWait(failure)) return false
    const count = typeof options.retry === 'function' ? DEFAULTS.retry : Number(options.retry)
    if (!mayRetry(options, attempt, error) && !(isOverlap(error) && attempt < count)) return false
    retried = failure.status
    history._noteSent()
    return true
  }

  const relay = new Relay(
    {
      _outagesAreFree: true,
      _leastWait(retryAfter) {
        history._noteSent()
        return retryAfter
      },
    },
    'auto',
    [call],
  )
  call._waitFor(() => ({ _skip: () => relay._skipWait(), _cancel: (reason) => relay._remove(call, reason) }))

  for (let waits = 0; ; waits++) {
    try {
      return { _is: 'success', _result: await call._send(relay, { ...options, retry }, gate, beforeAttempt) }
    } catch (thrown) {
      if (!relay._isCurrent()) break
      const error = thrown as Error
      const failure = describe(error)
      if (failure.status === UNAUTHORISED) return { _is: 'unauthorised', _error: error }
      if (!asksToWait(failure)) {
        const isRefused = isRefusal(failure) && !isOverlap(error) && failure.status !== retried
        return { _is: isRefused ? 'refused' : 'parked', _error: error }
      }
      if (failure.status !== TOO_MANY_REQUESTS && !isRefusal(failure)) history._noteSent()
      const backoff = guarded(() => options.retryDelay?.(waits, error))
      const wait = Math.max(
        failure.retryAfter ?? 0,
        (backoff as number) >= 0 ? (backoff as number) : calculateBackoffDelay(waits),
      )
      const waited = relay._sleep(wait)
      relay._report({ _phase: 'retrying', _failure: error, _retryAt: Date.now() + wait }, true)
      await waited
      relay._report({})
    }
  }
  history._noteSent()
  return { _is: 'interrupted' }
}
