import { ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { Run } from '../query/run.js'

/** A tab that has the lock may be frozen, or its request may hang. In ms. */
const LONGEST_TURN = 5000
/** The other tab's value travels apart from its lock, and may come this many ms later. */
const IN_TRANSIT = 50

/** Lets one tab at a time fetch a key. The others wait, and its value ends their runs. */
export class Turns {
  private readonly _locks: LockManager
  private readonly _turns = new Map<Run, AbortController>()
  /** The answers to this tick's requests for locks. The runs go on together, so that a batch stays whole. */
  private _asked: Promise<boolean>[] | undefined

  constructor(locks: LockManager) {
    this._locks = locks
  }

  /** Resolves when the run is to fetch. */
  _await(run: Run, name: string): Promise<void> {
    const turn = new AbortController()
    const { signal } = turn
    const hold = (): unknown =>
      signal.aborted || new Promise((release) => signal.addEventListener('abort', release))
    this._turns.set(run, turn)
    const isFree = new Promise<boolean>((answer) => {
      const take = (lock: unknown): unknown => {
        answer(!!lock)
        return lock && hold()
      }
      // A sandboxed page is refused every lock.
      this._locks.request(name, { ifAvailable: true }, take).catch(() => answer(true))
    })
    const together = this._join(isFree)

    return run._waitFor((end) => {
      let cancel = startTimer(end, LONGEST_TURN)
      const endAfter = (delay?: number): void => {
        cancel()
        if (delay) cancel = startTimer(end, delay)
        else end()
      }
      const takeOver = (): unknown => {
        if (!signal.aborted) endAfter(IN_TRANSIT)
        return hold()
      }
      together.then(async () => {
        if (await isFree) endAfter()
        else this._locks.request(name, { signal }, takeOver).catch(ignore)
      })
      return { _skip: endAfter, _cancel: () => cancel() }
    })
  }

  /** The run has ended, or has met a failure that each tab must find for itself. */
  _end(run: Run): void {
    this._turns.get(run)?.abort()
    this._turns.delete(run)
  }

  /** Lets every run that waits go ahead. */
  _close(): void {
    for (const run of this._turns.keys()) {
      if (run._sentAt === undefined) run._skipWait()
      this._end(run)
    }
  }

  private async _join(answer: Promise<boolean>): Promise<void> {
    this._asked ??= []
    const asked = this._asked
    asked.push(answer)
    await answer
    if (asked === this._asked) this._asked = undefined
    await asked.at(-1)
  }
}
