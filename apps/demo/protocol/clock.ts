export interface Tick {
  /** Seconds since the epoch, so that ids go on rising across a restart of the server. */
  id: number
  /** The `Last-Event-ID` that this tick's stream was opened with, if any. */
  resumedAfter?: number
}
