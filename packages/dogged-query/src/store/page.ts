import { listen } from '../platform/page.js'

/** `online` is the network coming back. */
export type PageSignal = 'visible' | 'hidden' | 'online'

/** What one store knows of the page or app that it is in. It listens to the browser only while someone listens to it. */
export class Page {
  private readonly _isServer: boolean
  private readonly _listeners = new Set<(signal: PageSignal) => void>()
  private readonly _stops: (() => void)[] = []
  /** What the app has said, for hosts that have no `document` to ask. */
  private _saidVisibility: PageSignal | undefined

  constructor(isServer: boolean) {
    this._isServer = isServer
  }

  _isVisible(): boolean {
    return (this._saidVisibility ?? globalThis.document?.visibilityState) !== 'hidden'
  }

  _signal(signal: PageSignal): void {
    if (signal !== 'online') this._saidVisibility = signal
    this._tell(signal)
  }

  /** Returns the function that stops it. */
  _listen(listener: (signal: PageSignal) => void): () => void {
    if (!this._listeners.size) {
      this._stops.push(
        listen(globalThis.document, 'visibilitychange', () => {
          this._saidVisibility = undefined
          this._tell(this._isVisible() ? 'visible' : 'hidden')
        }),
        // A worker has no `window`. A server's global scope would keep the store alive.
        listen(globalThis.window ?? (this._isServer ? undefined : globalThis), 'online', () =>
          this._tell('online'),
        ),
      )
    }
    this._listeners.add(listener)
    return () => {
      this._listeners.delete(listener)
      if (!this._listeners.size) for (const stop of this._stops.splice(0)) stop()
    }
  }

  private _tell(signal: PageSignal): void {
    for (const listener of [...this._listeners]) listener(signal)
  }
}
