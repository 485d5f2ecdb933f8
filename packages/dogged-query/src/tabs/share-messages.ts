import type { WireError } from '../platform/wire-error.js'

// Tabs on different releases may meet here, so these names are never shortened, and any field but the first may be missing.

/** How the leader's request is doing. */
export interface Status {
  failure?: WireError
  isOffline?: boolean
  /** The server has answered the leader, and nothing has failed since. */
  isUp?: boolean
}

export interface ValueMessage {
  type: 'value'
  value: unknown
  /** For a stream: the items of the same burst that came before it. */
  earlier?: unknown[]
  /** When it was asked for, or for a stream when it came, by the leader's clock. */
  began?: number
  /** When the chain of requests that led to it began with no `previous`, or earlier. */
  since?: number
  /** Set when it is no news, but what the leader has, in answer to `hello`. */
  replay?: Status & { updatedAt: number }
}

export type Message =
  | ValueMessage
  /** With `quietSince`, a request made then has been answered with no news. */
  | ({ type: 'status'; quietSince?: number } & Status)
  | { type: 'error'; error: WireError }
  | { type: 'hello' }
  /** Probe now, and unless `isGentle`, even if the connection has stopped. */
  | { type: 'retry'; isGentle?: boolean }
  /** A follower's write succeeded at `at`, and a reply to an earlier request may lack it. */
  | { type: 'wrote'; at: number }
  /** A follower logged out at `at`, and takes no value that builds on one from before. */
  | { type: 'logout'; at: number }
