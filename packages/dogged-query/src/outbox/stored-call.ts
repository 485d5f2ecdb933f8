import type { Call } from '../effect/call.js'
import type { SendingHistory } from './delivery.js'
import { type OutboxRecord, stampOf } from './record.js'

/** Who made a stored call: this tab, another that is open, or as far as is known, an earlier page. */
export type Maker = 'here' | 'elsewhere' | 'earlier'

/** Whether its record was there when this tab last looked. What it has only been told may be old, after a freeze. */
export type Whereabouts = 'found' | 'gone' | 'hearsay'

/** A record that waits to be sent, and what this tab knows of it. */
export class StoredCall implements SendingHistory {
  readonly _key: string
  readonly _text: string
  readonly _record: OutboxRecord
  _maker: Maker
  _wasSent: boolean
  /** The server cannot have had it before this, in epoch ms. */
  _earliestAt: number
  _whereabouts: Whereabouts
  /** Absent until this store has its effect and its owner. */
  _call: Call | undefined

  constructor(key: string, text: string, record: OutboxRecord, maker: Maker, call?: Call) {
    this._key = key
    this._text = text
    this._record = record
    this._maker = maker
    this._call = call
    this._earliestAt = stampOf(key)
    this._whereabouts = maker === 'elsewhere' ? 'hearsay' : 'found'
    this._wasSent = maker === 'earlier' || !!call?._mayHaveLanded
  }

  /** Whether this tab shows it, and so may send it. */
  get _isShown(): boolean {
    return !!this._call?._isPending
  }

  _noteSent(): void {
    this._wasSent = true
  }

  /** Its key dates from its retry, and not from its first sending. */
  _noteWasParked(): void {
    this._wasSent = true
    this._earliestAt = 0
  }

  _noteRecord(whereabouts: Whereabouts): void {
    this._whereabouts = whereabouts
  }

  _noteClaimed(): void {
    if (this._maker === 'earlier') this._maker = 'elsewhere'
  }

  _adopt(call: Call): void {
    this._call = call
  }
}
