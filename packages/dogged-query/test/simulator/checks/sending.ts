import { EFFECTS } from '../app/effects.js'
import { asksToWait, type Failure, isOutage, isRefusal, isTurnedAway } from '../model/failures.js'
import { isInFlight, type Request } from '../model/server.js'
import type { Call, Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Follows each write from the page to the server: under one key, and in an outbox in order and one at a time. */
export class SendingCheck {
  /** The calls that their own tab has cancelled. */
  cancelled = new Set<Call>()

  constructor(readonly sim: Simulation) {}

  sent(write: Write, request: Request): Call {
    const { sim } = this
    const { id, effect } = write
    const { tab, idempotencyKey } = request
    const call = sim.writes.callIn(tab, write)
    const complain = (detail: string) => sim.violate('outbox', `write ${id} ${detail}`)
    write.idempotencyKey ??= idempotencyKey
    sim.logouts.checkSent(tab, write)
    sim.owners.checkSent(tab, write)
    if (write.idempotencyKey !== idempotencyKey) complain('changed its idempotency key')
    if (call.outcome === 'success') complain('was sent after its success')
    if (this.cancelled.has(call)) complain('was sent after cancel()')
    if (write.hasOutbox && !write.stored && !write.isUnstorable) complain('was sent before it was stored')
    if (call.spent > EFFECTS[effect].retry)
      sim.violate('retries', `${effect} ${id} follows ${call.spent} failures`)
    for (const other of sim.writes.all) {
      if (!isInFlight(other.request) || !this.takeTurns(write, other)) continue
      // A store tells its subscribers that a call has gone just before it aborts that.
      if (other.request.tab === tab && !sim.writes.isPending(tab, other)) continue
      complain(`was sent while ${other.id} was in flight`)
    }
    if (!write.attempts) write.firstSentAs = request.owner
    write.request = request
    write.attempts++
    request.onEnd = (failure) => this.ended(write, call, failure)
    return call
  }

  /** The tab has stopped sending, and starts over with all its retries. */
  interrupted(tab: Tab) {
    for (const { calls, hasOutbox } of this.sim.writes.all)
      if (hasOutbox && calls.has(tab)) calls.get(tab).spent = 0
  }

  /** The server is about to apply `write`. A call that is delayed, or waits for another or for its effect, is passed over. */
  checkOrder(write: Write) {
    const { sim } = this
    const { id, effect, maker } = write
    // Other tabs cannot know of a call that the storage has refused.
    const isUnseen = write.isUnstorable && sim.opened > 1
    const mayWait = write.delay || (write.hasOutbox && write.card) || isUnseen
    if (mayWait || write.hasGivenUp || write.isDiscarded || sim.logouts.mayTake(write)) return
    const isInLine = (other: Write) =>
      this.takeTurns(write, other) &&
      other.maker.seat === maker.seat &&
      (other.effect === effect || !maker.isLate(effect)) &&
      other.owner === write.owner &&
      sim.owners.ownerOf(other) === sim.owners.ownerOf(write) &&
      other.firstSentAs === write.request.owner
    const later = sim.writes.all.slice(id).find((other) => other.applied && isInLine(other))
    // A call that is not stored ends with its owner, though the server may still be at work on it.
    if (later && (write.hasOutbox || !(maker.left?.order > write.made.order)))
      sim.violate('outbox', `${effect} ${id} was applied after ${later.id}`)
  }

  private takeTurns = (write: Write, other: Write) =>
    write.hasOutbox
      ? other.hasOutbox
      : write.effect === 'addInTurn' && other.effect === 'addInTurn' && other.maker === write.maker

  private ended(write: Write, call: Call, failure?: Failure) {
    const { effect, hasOutbox } = write
    const isFree = hasOutbox
      ? failure === '401' || isOutage(failure) || asksToWait(failure)
      : this.sim.setup.connection !== 'none' && (failure === '401' || (isOutage(failure) && effect !== 'add'))
    if (failure && !isFree) {
      call.spent++
      write.spent++
    }
    // A queue that has paused starts over with all its retries.
    if (failure === '401' && hasOutbox) call.spent = 0
    if (isTurnedAway(failure)) write.attempts--
    if (!failure) write.acknowledged ??= this.sim.clock.moment()
    if (!failure || isRefusal(failure)) call.decided = this.sim.clock.moment()
    write.isRefused ||= isRefusal(failure)
    write.lastFailure = call.lastFailure = failure
  }
}
