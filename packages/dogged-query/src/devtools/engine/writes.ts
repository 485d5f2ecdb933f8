import type { Call } from '../../effect/call.js'
import type { Effect, ParkedCall } from '../../effect/effect.js'
import type { EffectNode } from '../../effect/effect-node.js'
import { isEqual } from '../../platform/share.js'
import { describeFailure } from '../../retry/failure.js'
import type { Store } from '../../store/runtime.js'
import { failureOf, type Progress } from './progress.js'
import { nodesOf } from './store.js'
import { dueAtOf, type Waits, waitsOf } from './waits.js'

const UNAUTHORISED = 401

/** An effect as a whole. Its pending calls follow it, and then its parked ones. */
export interface EffectRow {
  kind: 'effect'
  id: string
  name: string
  hasOutbox: boolean
  effect: Effect<unknown, unknown>
  /** The latest call, while that is pending. */
  latest: CallRow | undefined
  /** Why the latest call failed, or what holds it up: its own failure, or else that of the oldest pending call. */
  failure: unknown
  /** Its outbox has paused on a 401. */
  awaitsSession: boolean
}

/** A write that has not settled. */
export interface CallRow extends Progress {
  kind: 'call'
  id: string
  name: string
  idempotencyKey: string
  input: unknown
  /** Why it is pending, where its status says `loading` and nothing of it is in flight. */
  standing: 'queued' | 'refetching' | undefined
  /** What its present attempt last gave to `reportProgress`. */
  reported: number | undefined
  /** Its outbox has paused on a 401. */
  awaitsSession: boolean
  /** When its delay ends or ended, in epoch ms. */
  dueAt: number | undefined
  waits(): Waits
  retryNow(): void
  cancel(): void
}

/** A stored call that has spent its retries, and waits for the app to decide. */
export interface ParkedRow {
  kind: 'parked'
  id: string
  name: string
  call: ParkedCall<unknown>
}

/** A row of the list of writes. */
export type WriteRow = EffectRow | CallRow | ParkedRow

const effectOf = (node: EffectNode): Effect<unknown, unknown> => node._read() as Effect<unknown, unknown>

function callRow(store: Store<unknown>, call: Call): CallRow {
  const { _node: node, _progress: progress } = call
  const { _phase: status, _failure: failure } = progress
  const hasSucceeded = call._outcome === 'success'
  const isStoredAndPaused = !!node._options.outbox && status === 'paused'
  return {
    kind: 'call',
    id: `${node._name}\n${call._idempotencyKey}`,
    name: node._name,
    idempotencyKey: call._idempotencyKey,
    input: call._input,
    standing: hasSucceeded ? 'refetching' : status === 'loading' && !call._isSending() ? 'queued' : undefined,
    status,
    attempt: progress._attempt,
    nextRetryAt: progress._retryAt,
    failure: hasSucceeded ? undefined : failureOf(call),
    reported: call._reported,
    awaitsSession:
      isStoredAndPaused && !!failure && describeFailure(failure, node._options).status === UNAUTHORISED,
    dueAt: dueAtOf(call),
    waits: () => waitsOf(store, call),
    retryNow: effectOf(node).retryNow,
    cancel: call._cancel,
  }
}

/** Whether a call that has just failed has been parked. */
export const isParked = (call: Call): boolean =>
  effectOf(call._node).parked.some(
    ({ error, input }) =>
      error === call._error || (error.message === call._error?.message && isEqual(input, call._input)),
  )

/** Every effect, with a row for each pending call and each parked one, oldest first. */
export function listWrites(store: Store<unknown>): WriteRow[] {
  return nodesOf<EffectNode>(store, 'effect').flatMap((node) => {
    const name = node._name
    const effect = effectOf(node)
    const calls = node._tracker._unsettled().map((call) => callRow(store, call))
    const latest = ['idle', 'success', 'error'].includes(effect.status) ? undefined : calls.at(-1)
    const row: EffectRow = {
      kind: 'effect',
      id: name,
      name,
      hasOutbox: !!node._options.outbox,
      effect,
      latest,
      failure: latest ? (latest.failure ?? calls[0]?.failure) : effect.error,
      awaitsSession: calls.some((call) => call.awaitsSession),
    }
    const parked = effect.parked.map(
      (call, index): ParkedRow => ({ kind: 'parked', id: `${name}\n${index}`, name, call }),
    )
    return [row, ...calls, ...parked]
  })
}
