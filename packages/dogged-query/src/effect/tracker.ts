import { sameItems } from '../platform/compare.js'
import type { Call } from './call.js'
import type { EffectState, PendingCall } from './effect.js'

/** The status of some calls of one effect: all of them for the store's field, its own for a `useMutation`. */
export class Tracker {
  readonly _changed: (label: string) => void
  /** Runs after the effect's own callback. */
  readonly _onSettled: ((call: Call) => void) | undefined
  /** The calls that have not settled, oldest first. */
  private _calls: Call[] = []
  /** Their inputs: the same list until they change. */
  private _pending: unknown[] | undefined
  private _views: PendingCall<unknown>[] | undefined
  /** Whether a call's status may have changed since its view was listed. */
  private _mayViewsDiffer = false
  private _latest: Call | undefined

  constructor(changed: (label: string) => void, onSettled?: (call: Call) => void) {
    this._changed = changed
    this._onSettled = onSettled
  }

  _unsettled(): Call[] {
    return [...this._calls]
  }

  _add(call: Call): void {
    const last = this._calls.at(-1)
    this._calls.push(call)
    // A stored call may be heard of after later ones.
    if (last && last._changes._order > call._changes._order) {
      this._calls.sort((left, right) => left._changes._order - right._changes._order)
    }
    this._latest = this._calls.at(-1)
    this._callsChanged('start')
  }

  _remove(call: Call, label: string): void {
    const index = this._calls.indexOf(call)
    if (index < 0) return
    this._calls.splice(index, 1)
    // A call that is withdrawn has no outcome to show.
    if (call === this._latest && !call._outcome) this._latest = this._calls.at(-1)
    this._callsChanged(label)
  }

  _forget(): void {
    this._latest = undefined
    this._changed('reset')
  }

  _describe(): EffectState<unknown, unknown> {
    const call = this._latest
    const progress = call?._isPending ? call._progress : undefined
    this._pending ??= this._calls.map((pending) => pending._input)
    if (!this._views || this._mayViewsDiffer) {
      const views = this._calls.map((pending) => pending._describe())
      if (!this._views || !sameItems(views, this._views)) this._views = views
      this._mayViewsDiffer = false
    }
    return {
      status: progress?._phase ?? call?._outcome ?? 'idle',
      value: progress ? undefined : call?._value,
      error: call?._error,
      pending: this._pending,
      calls: this._views,
      isPending: this._pending.length > 0,
      progress: call?._reported,
      attempt: progress?._attempt ?? 0,
      // A queued call has no failure of its own, but is held up by the first one's.
      lastFailure: progress && (progress._failure ?? this._calls[0]?._progress._failure),
    }
  }

  _statusChanged(label: string): void {
    this._mayViewsDiffer = true
    this._changed(label)
  }

  _callsChanged(label: string): void {
    this._pending = undefined
    this._statusChanged(label)
  }
}
