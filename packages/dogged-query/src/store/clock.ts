/** Less than a millisecond, and more than a timestamp's rounding error. */
export const LEAST_STEP = 0.001

/** Stamps that are this far ahead of the device's clock, in ms, mean that it has been set back. */
const MOST_DRIFT = 1000

/** The time in epoch ms, for what a server may do as it renders. A framework that prerenders refuses `Date.now()`. */
export const idleNow = (isRendering: boolean): number =>
  isRendering ? Math.floor(performance.timeOrigin + performance.now()) : Date.now()

/**
 * Puts one store's events in order. A stamp is close to epoch ms, so that those of two tabs compare, but it always
 * grows, whatever is done to the device's clock.
 */
export class Clock {
  /** It has read the device's clock, which a server that only renders never does. */
  _isRunning = false
  private _latest = 0
  /** What is added to the device's clock, so that stamps keep its pace after it has been set back. */
  private _lead = 0
  /** Tells its names from other tabs'. It is drawn late, since a server that only renders must draw nothing. */
  private _tag: string | undefined

  /** A stamp later than every other. With `atLeast`, the device's clock is not read. */
  _tick(atLeast: number = this._now()): number {
    this._latest = Math.max(this._latest + LEAST_STEP, atLeast)
    return this._latest
  }

  _last(): number {
    return this._latest
  }

  /** Takes in the last stamp of another tab or an earlier page, so that what happens here next comes after it. */
  _witness(stamp: number): void {
    if (stamp > this._latest && stamp < Infinity) this._latest = stamp
  }

  _getTag(): string {
    this._tag ??= Math.random().toString(36)
    return this._tag
  }

  /** A name for something that happens at `stamp`, which no other tab gives to anything. */
  _idAt(stamp: number): string {
    return `${stamp} ${this._getTag()}`
  }

  private _now(): number {
    const now = Date.now()
    if (this._latest - now > this._lead + MOST_DRIFT) this._lead = this._latest - now
    this._isRunning = true
    return now + this._lead
  }
}
