import { WRITE_RETRIES } from '../app/effects.js'
import { asksToWait, type Failure, isModelError, isOutage, isRefusal } from '../model/failures.js'
import type { Call, Write } from '../model/ledger.js'
import { isInFlight, type Request } from '../model/server.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Follows each write from the page to the server: once, in order, one at a time, and as its owner. */
export class OutboxCheck {
  /** The count of pauses when a write's request last failed. */
  failedAt?: number

  constructor(readonly sim: Simulation) {}

  sent(write: Write, request: Request): Call {
    const { sim } = this
    const { id, effect } = write
    const { tab, idempotencyKey } = request
    const call = write.calls.get(tab)
    const complain = (detail: string) => sim.violate('outbox', `write ${id} ${detail}`)
    write.idempotencyKey ??= idempotencyKey
    sim.logouts.checkSent(tab, write)
    if (write.idempotencyKey !== idempotencyKey) complain('changed its idempotency key')
    if (call.outcome) complain(`was sent after its outcome, ${call.outcome}`)
    if (call.isCancelled) complain('was sent after cancel()')
    if (effect === 'enqueue' && !write.stored) complain('was sent before it was stored')
    if (effect === 'enqueue' && sim.setup.owners && write.owner !== tab.state().user) {
      complain(`of ${write.owner} was sent as ${tab.state().user}`)
    }
    if (call.spent > WRITE_RETRIES[effect])
      sim.violate('retries', `${effect} ${id} follows ${call.spent} failures`)
    for (const other of sim.ledger.all) {
      if (effect === 'add' || other.effect !== effect || !isInFlight(other.request)) continue
      if (effect === 'addInTurn' && other.request.tab !== tab) continue
      // A store tells its subscribers that a call has gone just before it aborts that.
      if (other.request.tab === tab && !sim.ledger.isPending(tab, other)) continue
      complain(`was sent while ${other.id} was in flight`)
    }
    write.request = request
    request.onEnd = (failure) => this.ended(write, call, failure)
    return call
  }

  /** The tab has stopped sending, and starts over with all its retries. */
  interrupted(tab: Tab) {
    for (const { calls, effect } of this.sim.ledger.all)
      if (effect === 'enqueue' && calls.has(tab)) calls.get(tab).spent = 0
  }

  /** The server is about to apply `write`. */
  checkOrder(write: Write) {
    const { sim } = this
    const { id, effect, maker } = write
    if (effect === 'add' || write.hasGivenUp || write.isDiscarded || sim.logouts.mayTake(write)) return
    const isInLine = (other: Write) =>
      other.effect === effect &&
      (effect === 'enqueue' ? other.maker.seat === maker.seat : other.maker === maker) &&
      (effect !== 'enqueue' || !sim.setup.owners || other.owner === write.owner)
    const later = sim.ledger.all.slice(id).find((other) => other.applied && isInLine(other))
    if (later) sim.violate('outbox', `${effect} ${id} was applied after ${later.id}`)
  }

  settled(tab: Tab, write: Write, outcome: Call['outcome'], error?: Error) {
    const { sim } = this
    const { id } = write
    const call = write.calls.get(tab)
    sim.log?.(`${tab.name} hears that write ${id} ${error ? `failed: ${error}` : 'succeeded'}`)
    if (call.outcome) sim.violate('outbox', `write ${id} settled after its outcome, ${call.outcome}`)
    if (outcome === 'success' && !write.applied)
      sim.violate('kept', `write ${id} succeeded without being applied`)
    call.outcome = outcome
    sim.ledger.noteEnd(tab, write)
    if (outcome === 'success') return
    write.hasGivenUp = true
    if (!isModelError(error)) sim.violate('errors', `write ${id} failed with ${error.stack ?? error}`)
  }

  private ended(write: Write, call: Call, failure?: Failure) {
    const { effect } = write
    const isFree =
      effect === 'enqueue'
        ? failure === '401' || isOutage(failure) || asksToWait(failure)
        : this.sim.setup.connection !== 'none' &&
          (failure === '401' || (isOutage(failure) && effect !== 'add'))
    if (failure && !isFree) {
      call.spent++
      write.spent++
    }
    // A queue that has paused starts over with all its retries.
    if (failure === '401' && effect === 'enqueue') call.spent = 0
    if (failure) for (const known of write.calls.values()) known.hasFailed = true
    if (failure) this.failedAt = this.sim.pauses
    write.isAcknowledged ||= !failure
    write.isRefused ||= isRefusal(failure)
    call.lastFailure = failure
  }
}
