import type { Call } from './call.js'
import type { EffectState, PendingCall } from './effect.js'

const itemOf = (call: Call): PendingCall<unknown> => ({
  id: call._idempotencyKey,
  input: call._input,
  status: call._due ? 'delayed' : call._progress._phase,
  cancel: call._cancel,
})

/** The status of some calls of one effect: all of them for the store's field, its own for a `useMutation`. */
export class Tracker {
  readonly _changed: (label: string) => void
  /** Runs after the effect's own callback. */
  readonly _onSettled: ((call: Call) => void) | undefined
  /** The calls that have not settled, oldest first. */
  private readonly _calls: Call[] = []
  /** Their items for `calls` and their inputs, in the same order. A long queue copies these far faster than it maps. */
  private readonly _items: PendingCall<unknown>[] = []
  private readonly _inputs: unknown[] = []
  /** What the app is given: each the same list until it changes. */
  private _listed: PendingCall<unknown>[] | undefined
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
    let index = this._calls.length
    // A stored call may be heard of after later ones.
    while ((this._calls[index - 1]?._changes._order ?? 0) > call._changes._order) index--
    this._calls.splice(index, 0, call)
    this._items.splice(index, 0, itemOf(call))
    this._inputs.splice(index, 0, call._input)
    this._latest = this._calls.at(-1)
    this._callsChanged('start')
  }

  _remove(call: Call, label: string): void {
    const index = this._calls.indexOf(call)
    if (index < 0) return
    for (const list of [this._calls, this._items, this._inputs]) list.splice(index, 1)
    // A call that is withdrawn has no outcome to show.
    if (call === this._latest && !call._outcome) this._latest = this._calls.at(-1)
    this._callsChanged(label)
  }

  /** A call has got further, or has a saved id in its input. */
  _update(call: Call, label: string): void {
    const index = this._calls.indexOf(call)
    const [before, item] = [this._items[index], itemOf(call)]
    const isSameInput = Object.is(before?.input, item.input)
    if (before && (before.status !== item.status || !isSameInput)) {
      this._items[index] = item
      this._inputs[index] = item.input
      this._listed = undefined
      if (!isSameInput) this._pending = undefined
    }
    this._changed(label)
  }

  _forget(): void {
    this._latest = undefined
    this._changed('reset')
  }

  _describe(): EffectState<unknown, unknown> {
    const call = this._latest
    const progress = call?._isPending ? call._progress : undefined
    this._pending ??= this._inputs.slice()
    this._listed ??= this._items.slice()
    return {
      status: progress?._phase ?? call?._outcome ?? 'idle',
      value: progress ? undefined : call?._value,
      error: call?._error,
      pending: this._pending,
      calls: this._listed,
      isPending: this._pending.length > 0,
      progress: call?._reported,
      attempt: progress?._attempt ?? 0,
      // A queued call has no failure of its own, but is held up by the first one's.
      lastFailure: progress && (progress._failure ?? this._calls[0]?._progress._failure),
    }
  }

  private _callsChanged(label: string): void {
    this._pending = this._listed = undefined
    this._changed(label)
  }
}
