import { ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { Run } from '../query/run.js'

/** A tab that has the lock may be frozen, or its request may hang. In ms. */
const LONGEST_TURN = 5000
/** Another tab's messages travel apart from its locks, and may come this many ms later. */
export const IN_TRANSIT = 100

/** Lets one tab at a time fetch a key. The others wait, and its value ends their runs. */
export class Turns {
  private readonly _locks: LockManager
  private readonly _name: string
  /** Aborting one gives up its lock, or its place in the queue for that. */
  private readonly _claims = new Map<Run | undefined, AbortController>()
  /** The answers to this tick's requests for locks. The runs go on together, so that a batch stays whole. */
  private _asked: Promise<boolean>[] | undefined
  private readonly _greeted: Promise<void>
  /** Another tab has given this one its values, so there is no more need to wait for that. */
  _noteGreeted: () => void = ignore

  constructor(locks: LockManager, name: string) {
    this._locks = locks
    this._name = name
    this._greeted = new Promise((resolve) => {
      const cancel = startTimer(resolve, IN_TRANSIT)
      this._noteGreeted = () => resolve(cancel())
    })
    // Every open tab has this lock or waits for it.
    this._claim(name).then((isAlone) => isAlone && this._noteGreeted())
  }

  /** Resolves when the run is to fetch. */
  _await(run: Run): Promise<void> {
    run._throwIfOutdated()
    const name = `${this._name}\n${run._node._name}\n${run._handle._entry._key}`
    return run._waitFor((end) => {
      let cancel: (() => void) | undefined
      const goOn = (): void => {
        cancel = void cancel?.()
        end()
      }
      cancel = startTimer(goOn, LONGEST_TURN)
      const isFree = this._claim(name, run, () => {
        cancel?.()
        cancel &&= startTimer(goOn, IN_TRANSIT)
      })
      this._withOthers(isFree).then((goes) => goes && goOn())
      return { _skip: goOn, _cancel: goOn }
    })
  }

  /** The run has ended, or has met a failure that each tab must find for itself. */
  _end(run: Run | undefined): void {
    this._claims.get(run)?.abort()
    this._claims.delete(run)
  }

  /** Lets every run that waits go ahead. */
  _close(): void {
    this._noteGreeted()
    for (const run of this._claims.keys()) {
      if (!run?._sentAt) run?._skipWait()
      this._end(run)
    }
  }

  /** Takes a lock, for a run or until this closes, and says whether it was free. If not, `onTurn` is called once it is. */
  private _claim(name: string, run?: Run, onTurn?: () => void): Promise<boolean> {
    const claim = new AbortController()
    const { signal } = claim
    const hold = (): unknown =>
      signal.aborted || new Promise((release) => signal.addEventListener('abort', release))
    const takeOver = (): unknown => {
      if (!signal.aborted) onTurn?.()
      return hold()
    }
    this._claims.set(run, claim)
    return new Promise((answer) => {
      const take = (lock: unknown): unknown => {
        answer(!!lock)
        return lock ? hold() : this._locks.request(name, { signal }, takeOver).catch(ignore)
      }
      // A sandboxed page is refused every lock.
      this._locks.request(name, { ifAvailable: true }, take).catch(() => answer(true))
    })
  }

  private async _withOthers(answer: Promise<boolean>): Promise<boolean> {
    this._asked ??= []
    const asked = this._asked
    asked.push(answer)
    await answer
    if (asked === this._asked) this._asked = undefined
    await asked.at(-1)
    await this._greeted
    return answer
  }
}
