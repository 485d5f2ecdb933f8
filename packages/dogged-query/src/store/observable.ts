export interface Observer {
  /** Called at once, in the middle of the change. It may only take note. */
  _onChange(): void
}

/** Something that selectors read, and that tells them when it changes. */
export class Observable {
  private _observers: Set<Observer> | undefined = undefined

  _observe(observer: Observer): void {
    this._observers ??= new Set()
    this._observers.add(observer)
  }

  _unobserve(observer: Observer): void {
    this._observers?.delete(observer)
  }

  _isObserved(): boolean {
    return !!this._observers?.size
  }

  _notify(): void {
    if (this._observers) for (const observer of this._observers) observer._onChange()
  }
}

/** Has `observer` observe `next` in place of `last`. */
export function moveObserver(
  observer: Observer,
  last: readonly Observable[],
  next: readonly Observable[],
): void {
  for (const observable of last) observable._unobserve(observer)
  for (const observable of next) observable._observe(observer)
}
