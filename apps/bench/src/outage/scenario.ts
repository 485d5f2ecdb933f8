export const outageQueries = 200
export const outageMinutes = [1, 10] as const
/** Milliseconds until each reply or failure. */
export const latency = 50
/** How long after the server's return a library has to recover, in milliseconds. */
export const patience = 3_600_000

export interface OutageSample {
  /** Requests made while the server was down. */
  requests: number
  /** Milliseconds from the server's return until every row shows new data, or `null` for never. */
  recovery: number | null
}
