import type { WireError } from '../platform/wire-error.js'
import type { Carried, CarriedReading } from '../query/carry.js'

// Tabs on different releases may meet here, so these names are never shortened.

/** How the leader's request is doing. */
export interface Status {
  failure?: WireError | undefined
  isOffline?: boolean
  /** When it is next tried, or was last, in epoch ms. There is none once the leader's connection has stopped. */
  retryAt?: number | undefined
  /** The server has answered the leader, and nothing has failed since. */
  isUp?: boolean
}

/** What the leader says. */
export type Report =
  /** A reply, or a burst of items. `isQuiet` if the server had no news, and so confirmed the value that it was given. */
  | { type: 'readings'; readings: CarriedReading[]; isQuiet: boolean }
  | { type: 'welcome'; carried: Carried; status: Status }
  | { type: 'status'; status: Status }
  | { type: 'error'; error: WireError }
  /** Its value would not arrive as it is. */
  | { type: 'unsendable' }

/** What a follower asks. */
export type Plea =
  | { type: 'hello' }
  /** The app called for another try at `at`. Unless `isGentle`, that restarts a connection that has stopped. */
  | { type: 'retry'; at: number; isGentle: boolean }
  /** The follower needs the reply to a request that is sent after `at`. */
  | { type: 'stale'; at: number }

export type Message = Report | Plea
