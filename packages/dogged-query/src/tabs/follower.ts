import { NEVER, type Reading } from '../ledger/reading.js'
import { isEqual } from '../platform/share.js'
import { fromWire } from '../platform/wire-error.js'
import { absorb, type CarriedReading, unpack } from '../query/carry.js'
import type { QueryHandle } from '../query/handle.js'
import type { Run } from '../query/run.js'
import { takeIn } from './cargo.js'
import type { Message, Status } from './share-messages.js'

/** The part of a tab that enters the leader's readings as they come, and tells its own run what has become of it. */
export class Follower {
  /** The leader's values cannot cross to this tab. */
  _isCutOff = false
  private readonly _handle: QueryHandle
  private _status: Status = {}
  /** What ends the run that waits. */
  private _outcome: 'answered' | Error | undefined
  private _awaitsWelcome = false
  /** The leader's last reading, until a run has looked whether it could show. */
  private _latest: Reading | undefined

  constructor(handle: QueryHandle) {
    this._handle = handle
  }

  _noteHello(): void {
    this._awaitsWelcome = true
  }

  _hear(message: Message): void {
    const { _entry: entry, _node: node } = this._handle
    if (message.type === 'readings') {
      takeIn(node._runtime, () => this._take(message.readings, message.isQuiet))
      this._noteStatus({ isUp: true })
      this._outcome = 'answered'
    } else if (message.type === 'welcome') {
      takeIn(node._runtime, () => absorb(node._runtime, node._name, entry._key, message.carried, 'tab'))
      this._noteStatus(message.status)
      // What the leader has may be shown, but it is no answer while the server is down.
      const isAnswer = message.carried.readings.length && entry._hasWholeValue() && !message.status.failure
      if (this._awaitsWelcome && isAnswer) this._outcome = 'answered'
      this._awaitsWelcome = false
    } else if (message.type === 'status') this._noteStatus(message.status)
    else if (message.type === 'error') this._outcome = fromWire(message.error)
    else if (message.type === 'unsendable') this._isCutOff = true
  }

  /** Whether the leader has answered. Throws its error. */
  _takeAnswer(): boolean {
    const outcome = this._outcome
    this._outcome = undefined
    if (outcome instanceof Error) throw outcome
    return outcome === 'answered'
  }

  /** True once for news that could not show here. The leader has had it, so the server will not tell it that again. */
  _takeMissedNews(): boolean {
    const { _entry: entry } = this._handle
    const latest = this._latest
    this._latest = undefined
    return !!latest && entry._owedSince() > NEVER && !isEqual(latest._value, entry._value)
  }

  /** Has a run that waits for the leader show how the leader's is doing. */
  _mirror(run: Run): void {
    const { failure, isOffline, retryAt } = this._status
    if (!failure && run._progress._phase !== 'paused') return
    const error = failure && fromWire(failure)
    run._report({
      _phase: error ? 'paused' : 'loading',
      _failure: error,
      _blockedBy: isOffline ? error : undefined,
      _retryAt: retryAt,
    })
  }

  private _noteStatus(status: Status): void {
    this._status = status
    if (status.isUp) this._handle._node._dependencies._gate?._noteAnswer()
  }

  private _take(readings: CarriedReading[], isQuiet: boolean): void {
    const { _entry: entry, _node: node, _run: run, _readers: readers } = this._handle
    readings.forEach((carried, index) => {
      const given = unpack(carried, 'tab')
      const reading = run?._withEdits(given) ?? given
      if (index) for (const reader of readers.items()) reader._keepSnapshot?.()
      const isNews = !isQuiet || entry._isStale || !isEqual(reading._value, entry._value)
      if (isNews) node._receive(entry._key, () => entry._take(reading))
      this._latest = reading
    })
  }
}
