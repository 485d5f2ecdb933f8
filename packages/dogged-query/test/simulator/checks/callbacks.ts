import { isModelError } from '../model/failures.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** A call's callbacks run once, and in the tab that made it if that is there to run them. */
export class CallbackCheck {
  private succeeded = new Map<Write, Tab>()
  /** Since the app last retried a parked call. */
  private failed = new Map<Write, Tab>()

  constructor(readonly sim: Simulation) {}

  ran(tab: Tab, id: number, failure?: { error: Error }) {
    const { sim } = this
    if (tab.page.isClosed) return
    const write = sim.writes.get(id)
    const name = failure ? 'onError' : 'onSuccess'
    const earlier = this.succeeded.get(write) ?? (failure && this.failed.get(write))
    sim.log?.(`${tab.name} runs the ${name} of write ${id} ${failure?.error ?? ''}`)
    // A tab that freezes between the reply and storing its end leaves the call for another to send again.
    const wasCutOff = tab.page.hasBeenFrozen && write.calls.get(tab)?.decided?.order < tab.left.order
    // A page that closes before storing who has inherited a call leaves it to nobody, for whom it is not parked.
    const wasDisowned = !!earlier?.page.isClosed && !!earlier.firstOwner && write.storedFor === null
    const mayRepeat = write.isEndUnstorable || wasCutOff || (wasDisowned && !this.succeeded.has(write))
    if (earlier === tab || (earlier && !mayRepeat))
      sim.violate('callbacks', `write ${id} ran ${name} in ${tab.name}, after a callback in ${earlier.name}`)
    // A maker that has cancelled the call no longer waits for its end.
    if (tab !== write.maker && this.hasMakerStayed(write) && !write.isEndUnstorable && !write.isDiscarded)
      sim.violate('callbacks', `write ${id} ran ${name} in ${tab.name}, though ${write.maker.name} is open`)
    const lacksId = failure?.error?.name === 'AbortError' && sim.writes.creatorOf(write)
    if (failure && !lacksId && !isModelError(failure.error))
      sim.violate('errors', `write ${id} failed with ${failure.error?.stack ?? failure.error}`)
    ;(failure ? this.failed : this.succeeded).set(write, tab)
    tab.callBack('settled')
  }

  /** The calls that are parked behind it are retried with it. */
  retrying() {
    this.failed.clear()
  }

  /** A success that the maker has told of, and for which no tab has run a callback. */
  missing(): Write | undefined {
    const isOwed = (write: Write) =>
      write.calls.get(write.maker)?.outcome === 'success' && this.hasMakerStayed(write)
    return this.sim.writes.all.find((write) => isOwed(write) && !this.succeeded.has(write))
  }

  private hasMakerStayed = ({ maker, made }: Write) =>
    !maker.page.isClosed && !(maker.left?.order > made.order)
}
