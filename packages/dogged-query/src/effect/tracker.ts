import type { Call } from './call.js'
import type { EffectState } from './effect.js'

/** The status of some calls of one effect: all of them for the store's field, its own for a `useMutation`. */
export class Tracker {
  _calls: Call[] = []
  _pending: unknown[] = []
  _latest?: Call
  readonly _changed: (label: string) => void

  constructor(changed: (label: string) => void) {
    this._changed = changed
  }

  _add(call: Call): void {
    this._calls.push(call)
    this._pending = [...this._pending, call._input]
    this._latest = call
    call._trackers.push(this)
    this._changed('start')
  }

  _remove(call: Call, label: string): void {
    const index = this._calls.indexOf(call)
    this._calls.splice(index, 1)
    this._pending = this._pending.slice()
    this._pending.splice(index, 1)
    this._changed(label)
  }

  _forget(): void {
    this._latest = undefined
    this._changed('reset')
  }

  _describe(): EffectState<unknown, unknown> {
    const call = this._latest
    return {
      status: call ? (call._outcome ?? call._phase) : 'idle',
      value: call?._value,
      error: call?._error,
      pending: this._pending,
      isPending: this._pending.length > 0,
    }
  }
}
