import { EFFECTS } from '../app/effects.js'
import { isTemporary, savedIdOf, type WriteInput } from '../model/resources.js'
import { isInFlight } from '../model/server.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** No call is sent with a temporary id, before its delay is over or out of its subject's order. */
export class SubjectCheck {
  /** The calls that were still delayed when their tab replaced them, each with its successor. */
  private replaced = new Map<Write, Write>()

  constructor(readonly sim: Simulation) {}

  /** Called just before the app makes the call. */
  making(write: Write) {
    const { writes, clock, owners } = this.sim
    if (write.effect !== 'autosave') return
    for (const other of writes.all) {
      const isOwn = [other.owner, owners.ownerOf(other)].includes(write.owner)
      const isRival = other !== write && other.card === write.card && isOwn
      if (!isRival || (!write.hasOutbox && other.maker !== write.maker)) continue
      if (other.effect !== 'autosave' || (other.attempts && other.request.tab === write.maker)) continue
      // Its tab may not know that another has begun to send it.
      other.isDiscarded = true
      if (
        clock.elapsed < other.made.ms + other.delay &&
        owners.ownerOf(other) === write.owner &&
        other.maker === write.maker &&
        writes.isPending(write.maker, other)
      )
        this.replaced.set(other, write)
    }
  }

  checkRead(tab: Tab, id: string) {
    const { writes } = this.sim
    const creator = isTemporary(id) && writes.all.find((write) => write.card === id)
    if (creator && writes.isPending(tab, creator))
      this.sim.violate('ids', `${tab.name} asked for the card ${id}, while write ${creator.id} creates it`)
  }

  checkSent(tab: Tab, write: Write, { card }: WriteInput, previous?: { id: number }) {
    const { sim } = this
    const { id, made, delay } = write
    const complain = (detail: string) => sim.violate('subject', `write ${id} was sent ${detail}`)
    if (write.card && write.effect !== 'create') {
      const isSaved = sim.writes.creatorOf(write)?.acknowledged ?? !isTemporary(write.card)
      if (card !== savedIdOf(write.card) || !isSaved)
        sim.violate('ids', `write ${id} was sent with the id ${card}`)
    }
    if (sim.clock.elapsed < made.ms + delay) complain('before its delay was over')
    // A call that is replaced stays in the storage until its maker has stored the successor, and can say so.
    const successor = this.replaced.get(write)
    const hasMakerStopped = write.maker.page.isClosed || write.maker.page.hasBeenFrozen
    const isKnown = successor?.stored?.ms + 4 * sim.setup.storageLatency < made.ms + delay
    if (successor && (tab === write.maker || (isKnown && !hasMakerStopped && !write.isAttemptUnstorable)))
      complain('after a later call had replaced it')
    const line = this.lineOf(write)
    for (const other of line) {
      const isListed = sim.writes.isPending(tab, other)
      if (isInFlight(other.request) && (isListed || !other.isDiscarded) && !sim.logouts.mayTake(other))
        complain(`while ${other.id} was in flight`)
      const isEarlier = other.maker === write.maker ? other.id < id : other.stored?.ms < made.ms
      const isOver = other.acknowledged || other.isRefused || other.isDiscarded || sim.logouts.mayTake(other)
      if (isEarlier && !isOver && (isListed || sim.disk.has(other)) && !write.attempts)
        complain(`before ${other.id}`)
    }
    // A call that is sent from memory also follows the stored calls of other tabs, which `line` leaves out.
    const mayBeFromMemory = write.isUnstorable || (previous && sim.writes.get(previous.id).isUnstorable)
    if (!mayBeFromMemory) this.checkPrevious(write, line, previous)
  }

  /** `previous` is the result of this effect's call before it, unless the line was empty when it was made. */
  private checkPrevious(write: Write, line: Write[], previous?: { id: number }) {
    const done = line.filter(
      (other) => other.effect === write.effect && other.acknowledged && other.id < write.id,
    )
    const last = done.at(-1)
    const isPlain = !!last && done.every((other) => other.maker === write.maker && !other.isDiscarded)
    const isOwed =
      isPlain && last.acknowledged.order > write.made.order && !last.isUnstorable && !last.request.isText
    const isOwn = (id: number) => this.sim.writes.get(id).maker === write.maker
    if (
      previous
        ? isPlain && isOwn(previous.id) && previous.id !== last.id
        : isOwed && !write.maker.page.isClosed
    )
      this.sim.violate('subject', `write ${write.id} got the result of ${previous?.id} and not of ${last.id}`)
  }

  /** The other calls with its subject: in the outbox, or else in its tab. */
  private lineOf(write: Write): Write[] {
    const { writes, owners } = this.sim
    if (!EFFECTS[write.effect].hasSubject) return []
    const isShared = (one: Write) => one.hasOutbox && !one.isUnstorable
    return writes.all.filter(
      (other) =>
        other !== write &&
        other.card === write.card &&
        EFFECTS[other.effect].hasSubject &&
        owners.ownerOf(other) === owners.ownerOf(write) &&
        (isShared(write) ? isShared(other) || this.sim.opened === 1 : other.maker === write.maker),
    )
  }
}
