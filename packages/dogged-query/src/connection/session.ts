/** Turns any number of 401s into one call of `authenticate`. */
export class Session {
  /** Counts finished renewals, so that a 401 to a request from before one causes no other. */
  _generation = 0
  private _isRenewing?: boolean
  /** The latest renewal. It resolves to its failure, if it had one. */
  private _renewal?: Promise<Error | undefined>
  private readonly _authenticate: () => unknown

  constructor(authenticate: () => unknown) {
    this._authenticate = authenticate
  }

  /** Waits until the session has been renewed since `generation`. */
  _renewSince(generation: number | undefined): Promise<Error | undefined> | undefined {
    if (generation === this._generation && !this._isRenewing) this._renewal = this._renew()
    return this._renewal
  }

  private async _renew(): Promise<Error | undefined> {
    this._isRenewing = true
    try {
      await this._authenticate()
    } catch (error) {
      return (error ?? new Error(`authenticate failed with ${error}`)) as Error
    } finally {
      this._isRenewing = false
      this._generation++
    }
  }
}
