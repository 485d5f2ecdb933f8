import { ignore, namedError, warn } from '../platform/errors.js'
import { isServer } from '../platform/host.js'
import { startTimer } from '../platform/timer.js'
import { isKeyOf, logoutKey, noteKey, sessionOf } from './format.js'
import type { Shelf } from './shelf.js'

/** The waits in ms before each further try of a storage that has failed. */
const RETRY_WAITS = [100, 400, 1500]
/** How long a storage may take to answer, in ms, and how long once it has let the outbox down. */
const PATIENCE = 10_000
const SHORT_PATIENCE = 1000

/** Errors that another try would only repeat. */
const LASTING = ['SecurityError', 'TimeoutError']

const withoutUndefined = (value: object): object =>
  Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined))

/**
 * One outbox's part of a storage. It is used one step at a time, so a read never misses what this tab wrote before it.
 * No use of it rejects: each says whether it worked.
 */
export class Archive {
  readonly _name: string
  readonly _shelf: Shelf
  private _lastStep: Promise<unknown> = Promise.resolve()
  /** Its last use failed, so the next gets one short try. */
  private _isFailing = false
  private _isClosed = false
  private readonly _isServer = isServer()
  /** Ends the present wait's timer. */
  private _cancelTimer: () => void = ignore

  constructor(name: string, shelf: Shelf) {
    this._name = name
    this._shelf = shelf
  }

  _step<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const done = this._lastStep.then(step)
    this._lastStep = done.catch(ignore)
    return done
  }

  /** Its items in the order of their keys, or nothing if they could not be read. */
  async _items(): Promise<Map<string, unknown> | undefined> {
    const items: [string, unknown][] = []
    const read = async (): Promise<void> => {
      for (const [key, item] of await this._shelf._entries())
        if (isKeyOf(this._name, key)) items.push([key, item])
    }
    if (!this._shelf._isAbsent && !(await this._use('read', read))) return undefined
    return new Map(items.sort(([left], [right]) => (left < right ? -1 : 1)))
  }

  /** Once `turn` is over, the item is no longer this tab's to write, and no further try is made. */
  _put(key: string, item: object, turn?: AbortSignal): Promise<boolean> {
    const write = (): Promise<unknown> =>
      turn?.aborted ? Promise.resolve() : this._shelf._set(key, withoutUndefined(item))
    return this._use('write to', write)
  }

  _delete(...keys: string[]): Promise<boolean> {
    return this._use('delete from', () => this._shelf._delete(keys))
  }

  /** The call goes first, since one that has lost its note would count as unsent. */
  _deleteCall(key: string): Promise<boolean> {
    return this._delete(key, noteKey(key))
  }

  /** The logout does not wait for its step, since the page may be about to go. */
  _erase(session: number): void {
    if (this._shelf._isAbsent) return
    this._shelf._logOut(session).catch(ignore)
    this._step(async () => {
      for (const [key, item] of (await this._items()) ?? []) {
        if (key !== logoutKey(this._name) && sessionOf(item) < session) await this._delete(key)
      }
    })
  }

  /** The steps that are queued still run, with no timer. */
  _close(): void {
    this._isClosed = true
    this._cancelTimer()
    this._step(() => this._shelf._close?.())
  }

  private async _use(action: string, use: () => Promise<unknown>): Promise<boolean> {
    const waits = this._isFailing ? [] : [...RETRY_WAITS]
    for (;;) {
      try {
        if (this._shelf._isAbsent)
          throw namedError('SecurityError', 'There is no IndexedDB. Give it a storage.')
        await this._inTime(use())
        this._isFailing = false
        return true
      } catch (error) {
        const wait = waits.shift()
        if (
          wait === undefined ||
          this._isClosed ||
          LASTING.includes((error as Error | undefined)?.name ?? '')
        ) {
          if (!this._isFailing) warn(`could not ${action} the outbox "${this._name}"`, error)
          this._isFailing = true
          return false
        }
        await this._sleep(wait)
      }
    }
  }

  private _sleep(delay: number): Promise<void> {
    return new Promise((wake) => {
      const cancel = startTimer(wake, delay)
      this._cancelTimer = () => wake(cancel())
    })
  }

  private _inTime(answer: Promise<unknown>): Promise<unknown> {
    // A server reads as it makes a store, which must start no timer.
    if (this._isClosed || this._isServer) return answer
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(namedError('TimeoutError', 'The storage does not answer'))
      const cancel = startTimer(giveUp, this._isFailing ? SHORT_PATIENCE : PATIENCE)
      this._cancelTimer = cancel
      answer.then(resolve, reject).then(cancel)
    })
  }
}
