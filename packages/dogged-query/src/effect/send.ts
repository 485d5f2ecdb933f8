import { describeFailure } from '../retry/failure.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Gate, retryLoop } from '../retry/loop.js'
import type { RetryOptions } from '../retry/policy.js'
import type { Send, Task } from '../retry/task.js'
import type { AnyState } from '../store/node.js'
import type { Call } from './call.js'
import type { EffectContext } from './effect.js'

const UNAVAILABLE = 503

/** Whether the server has said that it did not apply this attempt. */
export function isTurnedAway(error: unknown, options: RetryOptions): boolean {
  const { status = 0 } = error ? describeFailure(error as Error, options) : {}
  return (status >= 400 && status < 500) || status === UNAVAILABLE
}

/** An attempt opens the write's window. If the server turns it away, the window is as it was. */
async function write(
  call: Call,
  context: EffectContext<AnyState>,
  options: RetryOptions,
  isLatest: () => boolean,
): Promise<unknown> {
  const { _changes: changes, _node: node } = call
  const { _from: before } = changes
  changes._setFrom(Math.min(before, node._runtime._clock._tick()))
  try {
    return await node._write(call._input, context)
  } catch (error) {
    if (isLatest() && call._isCurrent() && isTurnedAway(error, options)) changes._takeBackAttempt(before)
    throw error
  }
}

/**
 * Sends a call, with retries. `task` is the call itself, or one that stands in for it. `around` stands between the
 * retry loop and each attempt.
 */
export async function sendCall(
  call: Call,
  task: Task,
  options: RetryOptions,
  previous: unknown,
  gate: Gate | undefined = call._node._gate(),
  around?: (attempt: () => unknown) => unknown,
): Promise<unknown> {
  let latestAttempt: object
  call._sendBy(task)
  const send: Send<unknown> = (getSignal) => {
    task._throwIfOutdated()
    const isLatest = (): boolean => latestAttempt === context
    const context = {
      state: call._node._runtime._state(),
      attempt: task._progress._attempt,
      idempotencyKey: call._idempotencyKey,
      previous,
      reportProgress(progress: number): void {
        if (isLatest() && call._isSending()) call._setReported(progress)
      },
    }
    latestAttempt = context
    call._noteAttempt()
    return write(call, withSignal(context, getSignal), gate?._refine(options) ?? options, isLatest)
  }
  return retryLoop(task, options, around ? (getSignal) => around(() => send(getSignal)) : send, gate)
}
