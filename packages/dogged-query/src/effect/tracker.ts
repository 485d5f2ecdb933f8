import type { Call } from './call.js'
import type { EffectState } from './effect.js'

/** The status of some calls of one effect: all of them for the store's field, its own for a `useMutation`. */
export class Tracker {
  readonly _changed: (label: string) => void
  /** Runs after the effect's own callback. */
  readonly _onSettled: ((call: Call) => void) | undefined
  /** The calls that have not settled, oldest first. */
  private _calls: Call[] = []
  /** Their inputs: the same list until they change. */
  private _pending: unknown[] | undefined
  private _latest: Call | undefined

  constructor(changed: (label: string) => void, onSettled?: (call: Call) => void) {
    this._changed = changed
    this._onSettled = onSettled
  }

  _unsettled(): Call[] {
    return [...this._calls]
  }

  _add(call: Call): void {
    this._calls.push(call)
    this._latest = call
    this._callsChanged('start')
  }

  _remove(call: Call, label: string): void {
    this._calls.splice(this._calls.indexOf(call), 1)
    this._callsChanged(label)
  }

  /** Some calls have changed places. */
  _reorder(): void {
    this._latest = this._calls.sort((left, right) => left._order - right._order).at(-1)
    this._callsChanged('resume')
  }

  _forget(): void {
    this._latest = undefined
    this._changed('reset')
  }

  _describe(): EffectState<unknown, unknown> {
    const call = this._latest
    this._pending ??= this._calls.map((pending) => pending._input)
    return {
      status: call ? (call._outcome ?? call._progress._phase) : 'idle',
      value: call?._value,
      error: call?._error,
      pending: this._pending,
      isPending: this._pending.length > 0,
    }
  }

  private _callsChanged(label: string): void {
    this._pending = undefined
    this._changed(label)
  }
}
