/** Less than a millisecond, and more than a timestamp's rounding error. */
const LEAST_STEP = 0.001

/**
 * Puts one store's events in order. A stamp is close to epoch ms, so that those of two tabs compare,
 * but it always grows, whatever is done to the device's clock.
 */
export class Clock {
  private _latest = 0

  /** A stamp later than every other, and no earlier than `atLeast`. */
  _tick(atLeast: number = Date.now()): number {
    this._latest = Math.max(this._latest + LEAST_STEP, atLeast)
    return this._latest
  }
}
