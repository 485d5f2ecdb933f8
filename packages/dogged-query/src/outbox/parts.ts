import type { Runtime } from '../store/runtime.js'
import type { Backlog } from './backlog.js'
import type { Peers } from './peers.js'
import type { RecordStore } from './record-store.js'

/** The three things that an outbox keeps in step for one store: its calls, the storage and the other tabs. */
export interface Parts {
  readonly _runtime: Runtime
  readonly _backlog: Backlog
  readonly _store: RecordStore
  readonly _peers: Peers
}
