import { type AnyState, ownerOf } from './node.js'
import { Observable } from './observable.js'

/** Finds out what a selector reads, so that an update costs nothing for the selectors that it does not concern. */
export class ReadTracker implements ProxyHandler<AnyState> {
  /** Stands for whatever a selector may read out of our sight. Each of the app's own updates changes it. */
  readonly _unseen: Observable = new Observable()
  /** While a selector runs: the state that it was given, which is also what the store's `get` gives it. */
  _view: AnyState | undefined = undefined
  private _reads: Observable[] | undefined = undefined
  private readonly _fields = new Map<string, Observable>()

  _field(name: string): Observable {
    if (!this._fields.has(name)) this._fields.set(name, new Observable())
    return this._fields.get(name) as Observable
  }

  _notifyOf(name: string): void {
    this._fields.get(name)?._notify()
  }

  _note(observable: Observable): void {
    this._reads?.push(observable)
  }

  /** Runs `selector`, and adds what it read to `reads`. */
  _track<Result>(selector: (state: never) => Result, state: AnyState, reads: Observable[]): Result {
    const { _view: outerView, _reads: outerReads } = this
    this._reads = reads
    this._view = new Proxy(state, this)
    try {
      return selector(this._view as never)
    } finally {
      this._view = outerView
      this._reads = outerReads
    }
  }

  get(state: AnyState, name: string): unknown {
    const value = state[name]
    if (typeof value === 'function') this._note(this._unseen)
    else if (typeof name === 'string' && !ownerOf(value)?._notesOwnReads) this._note(this._field(name))
    return value
  }

  has(state: AnyState, name: string | symbol): boolean {
    if (typeof name === 'string') this._note(this._unseen)
    return name in state
  }

  ownKeys(state: AnyState): (string | symbol)[] {
    this._note(this._unseen)
    return Reflect.ownKeys(state)
  }

  /** For an update of the app's own. Without `written`, any field may have changed. */
  _notifyChanges(previous: AnyState | undefined, next: AnyState, written?: AnyState): void {
    this._unseen._notify()
    for (const name of written ? Object.keys(written) : this._fields.keys()) {
      if (previous?.[name] !== next[name]) this._notifyOf(name)
    }
  }
}
