import type { Runtime } from '../store/runtime.js'
import type { Archive } from './archive.js'
import type { Backlog } from './backlog.js'
import type { Display } from './display.js'
import type { Ownership } from './ownership.js'
import type { Peers } from './peers.js'
import type { Reader } from './reader.js'
import type { Sender } from './sender.js'
import type { StoredCall } from './stored-call.js'
import type { Writer } from './writer.js'

/** One store's side of an outbox, as its parts see it. */
export interface Parts {
  readonly _runtime: Runtime
  readonly _archive: Archive
  readonly _backlog: Backlog
  readonly _display: Display
  readonly _ownership: Ownership
  readonly _peers: Peers
  readonly _reader: Reader
  readonly _sender: Sender
  readonly _writer: Writer
  _reviewPresence(): void
  /** From `stamp` on another tab may send these calls, unless this one has the lock. */
  _noteShared(calls: StoredCall[], stamp: number): void
  /** Shows what has changed in the backlog, and sends what can be sent. */
  _refresh(): void
}
