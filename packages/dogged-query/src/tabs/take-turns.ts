import { ignore } from '../platform/errors.js'
import { takeLock, takeLockIfFree } from '../platform/locks.js'
import { startTimer } from '../platform/timer.js'
import type { Reply } from '../query/loader.js'
import type { Run } from '../query/run.js'
import type { Runtime } from '../store/runtime.js'
import { sleepOf } from '../store/sleep.js'
import { TASK } from '../store/topics.js'
import { mayShare } from './link.js'

/** A tab that has the lock may be frozen, or its request may hang. In ms. */
const LONGEST_TURN = 5000
/** Another tab's messages travel apart from its locks, and may come this many ms later. */
const IN_TRANSIT = 100

/** A loader that lets one tab at a time fetch a key. The others wait, and its value serves them too. */
export class Turns {
  private readonly _name: string
  /** Aborting one gives up the run's lock, or its place in the queue for that. */
  private readonly _claims = new Map<Run, AbortController>()
  /** Every open tab has one lock or waits for it, so that a newcomer knows whether to expect a welcome. */
  private readonly _presence = new AbortController()
  /** The answers to this tick's requests for locks. */
  private _asked: Promise<boolean>[] | undefined
  private readonly _greeted: Promise<void>
  private readonly _stopListening: () => void
  private readonly _stopWatchingPage: () => void
  /** Another tab has given this one its values, so there is no more need to wait for that. */
  _noteGreeted: () => void = ignore

  constructor(runtime: Runtime, name: string, isSynced: (field: string) => boolean) {
    const { signal } = this._presence
    this._name = name
    this._stopWatchingPage = sleepOf(runtime)._listen(() => this._releaseAll(), ignore)
    this._greeted = new Promise((resolve) => {
      const cancel = startTimer(resolve, IN_TRANSIT)
      this._noteGreeted = () => resolve(cancel())
    })
    takeLockIfFree(name, signal).then((isAlone) => (isAlone ? this._noteGreeted() : takeLock(name, signal)))
    this._stopListening = runtime._events._on(TASK, (task, milestone) => {
      if (task._kind !== 'query' || !isSynced(task._node._name)) return
      const run = task as Run
      const takesTurns = run._reason === 'auto' && !run._policy._staysOpen && mayShare(runtime)
      if (milestone === 'start' && takesTurns) run._wrapLoad((next) => this._load(run, next))
      // Each tab must find a failure for itself.
      else if (!run._isCurrent() || run._progress._phase !== 'loading') this._release(run)
    })
  }

  /** Lets every run that waits go ahead. */
  _stop(): void {
    this._stopListening()
    this._stopWatchingPage()
    this._noteGreeted()
    this._presence.abort()
    this._releaseAll()
  }

  private async _load(run: Run, next: () => Promise<Reply>): Promise<Reply> {
    const { _handle: handle } = run
    const { _updatedAt: updatedAt } = handle._entry
    const waitedFrom = Date.now()
    run._throwIfOutdated()
    const mayLock = !this._presence.signal.aborted && !sleepOf(handle._node._runtime)._isFrozen
    if (mayLock) await this._awaitTurn(run)
    // A value that was fetched meanwhile is as good as this run's own, however short `staleTime` is.
    const isServed = handle._entry._updatedAt !== updatedAt && handle._isFresh(Date.now() - waitedFrom + 1)
    return isServed ? { _store: ignore } : next()
  }

  private _awaitTurn(run: Run): Promise<void> {
    const { _node: node, _handle: handle } = run
    const lock = JSON.stringify([this._name, node._runtime._session._owner, node._name, handle._entry._key])
    const claim = new AbortController()
    const { signal } = claim
    this._claims.set(run, claim)
    return run._waitFor((end) => {
      let cancel: (() => void) | undefined
      const goOn = (): void => {
        cancel = void cancel?.()
        end()
      }
      const awaitMessages = (): void => {
        cancel?.()
        cancel &&= startTimer(goOn, IN_TRANSIT)
      }
      cancel = startTimer(goOn, LONGEST_TURN)
      signal.addEventListener('abort', goOn)
      this._withOthers(takeLockIfFree(lock, signal)).then((isFree) =>
        isFree ? goOn() : takeLock(lock, signal, awaitMessages),
      )
      return { _skip: goOn, _cancel: goOn }
    })
  }

  /** The runs of one tick go on together, so that a batch stays whole. */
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

  private _releaseAll(): void {
    for (const run of this._claims.keys()) this._release(run)
  }

  private _release(run: Run): void {
    this._claims.get(run)?.abort()
    this._claims.delete(run)
  }
}
