import { onFreezeAndThaw } from '../platform/page.js'

/** This tab's place in the queue for a Web Lock. The tab that holds the lock is the leader. */
export class Election {
  _isLeader = false
  private readonly _name: string
  private readonly _locks: LockManager
  private readonly _onChange: (change: 'joined' | 'elected' | 'resigned') => void
  private readonly _stopListening: () => void
  /** Aborting it gives up the lock, or the place in its queue. */
  private _claim: AbortController | undefined

  constructor(name: string, locks: LockManager, onChange: Election['_onChange']) {
    this._name = name
    this._locks = locks
    this._onChange = onChange
    this._stopListening = onFreezeAndThaw(
      () => this._withdraw() && onChange('resigned'),
      () => this._join(),
    )
  }

  _join(): void {
    if (this._claim) return
    this._claim = new AbortController()
    const { signal } = this._claim
    const lead = (): Promise<unknown> | undefined => {
      if (signal.aborted) return
      const released = new Promise((release) => signal.addEventListener('abort', release))
      this._isLeader = true
      this._onChange('elected')
      return released
    }
    // A sandboxed page is refused every lock, and then leads itself.
    this._locks.request(this._name, { signal }, lead).catch(lead)
    this._onChange('joined')
  }

  _leave(): void {
    this._withdraw()
    this._stopListening()
  }

  /** Says whether it was the leader. */
  private _withdraw(): boolean {
    const wasLeader = this._isLeader
    this._claim?.abort()
    this._claim = undefined
    this._isLeader = false
    return wasLeader
  }
}
