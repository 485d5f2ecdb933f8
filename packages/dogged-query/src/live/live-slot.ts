import type { Layer } from '../query/entry.js'
import type { Run } from '../query/run.js'
import { Slot } from '../query/slot.js'
import { statusOf } from '../retry/http-failure.js'
import { retryWait } from '../retry/policy.js'
import type { LiveOptions } from './live.js'

/** This tab's place among those that need the same live value. */
export interface Seat {
  /** The next value: from `request` while this tab is the holder, and from the holder otherwise. */
  _next(run: Run, request: () => Promise<unknown>): Promise<unknown>
  _leave(): void
}

const NO_CONTENT = 204

/** A query that keeps running while it is needed: each run gets one value, and then starts the next run. */
export abstract class LiveSlot extends Slot {
  _seat?: Seat
  /** The run that went straight on from the last value. */
  _sequel?: Run

  get _live(): LiveOptions<unknown, unknown> & { interval: number } {
    return this._node._options as never
  }

  /** Gets one value from the server. */
  abstract _request(run: Run): Promise<unknown>

  /** The wait in ms between a value and the next request. */
  _gap(): number {
    return 0
  }

  /** Lets go of whatever is kept open from one run to the next. */
  _close(): void {
    this._seat?._leave()
    this._seat = undefined
  }

  override _isQuiet(): boolean {
    return this._entry._hasValue()
  }

  override _isDue(): boolean {
    return true
  }

  override _adjust(): void {
    if (!this._wants(this._run)) this._end()
    super._adjust()
  }

  override _load(run: Run): Promise<unknown> {
    const request = (): Promise<unknown> => this._request(run)
    this._seat ??= this._live.share?._join(this)
    return this._seat?._next(run, request) ?? request()
  }

  override _fetch(run: Run): Promise<unknown> {
    const options = this._node._options
    run._isTireless = true
    // 204 is how a server tells an event stream not to reconnect.
    run._isLiveOutage = (error) =>
      statusOf(error) !== NO_CONTENT && retryWait(options, 0, error) !== undefined
    return super._fetch(run, undefined, { timeout: options.timeout })
  }

  override _succeed(run: Run, value: unknown, isReplaced: (layer: Layer) => unknown): void {
    super._succeed(run, value, isReplaced)
    if (this._wants()) this._sequel = this._begin(this._gap())
    else this._close()
  }

  override _setValue(update: (value: unknown) => unknown): void {
    super._setValue(update)
    this._refresh()
  }

  override _finish(label: string): void {
    super._finish(label)
    if (label !== 'success') this._close()
  }

  override _attach(isNew?: boolean): void {
    if (!isNew) this._close()
    super._attach(isNew)
  }
}
