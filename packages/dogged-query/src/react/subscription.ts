import { sameItems } from '../platform/compare.js'
import type { QueryHandle, Reader } from '../query/handle.js'
import { freezeServed } from '../ssr/served.js'
import { moveObserver, type Observable, type Observer } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import type { View } from './view.js'

export type Handles = (QueryHandle | undefined)[]

const NOTHING: never[] = []

/** One hook, for as long as its component lives: what it holds, what it observes and which fields it has read. */
export class Subscription implements Reader, Observer {
  readonly _suspends: boolean
  /** The fields of its results that have been read. */
  _names: string[] = NOTHING
  /** What is on screen. */
  _views: View[] = NOTHING
  private _handles: Handles = NOTHING
  private _reads: Observable[] = NOTHING
  private _runtime: Runtime | undefined = undefined
  /** The snapshot function of the render that is on screen. */
  private _committed: unknown = undefined
  /** Set while React is subscribed. */
  private _tellReact: Job | undefined = undefined

  constructor(suspends: boolean) {
    this._suspends = suspends
  }

  _onChange(): void {
    if (this._tellReact) this._runtime?._scheduler._defer(this._tellReact)
  }

  _noteRead(name: string): void {
    if (!this._names.includes(name)) this._names = this._names.concat(name)
  }

  _isCommitted(read: unknown): boolean {
    return this._committed === read
  }

  /** React subscribes anew after each render. So letting go waits, in case the next render subscribes at once. */
  _subscribe(runtime: Runtime, read: () => unknown, tellReact: Job): Job {
    freezeServed(runtime)
    this._runtime = runtime
    this._tellReact = tellReact
    this._committed = read
    try {
      read()
    } catch {
      // React calls it again, and throws this where a boundary can catch it.
    }
    return () => {
      this._tellReact = this._committed = undefined
      runtime._scheduler._defer(() => this._tellReact ?? this._follow(NOTHING, NOTHING))
    }
  }

  _show(views: View[]): void {
    this._views = views
  }

  _follow(handles: Handles, reads: Observable[]): void {
    if (!sameItems(handles, this._handles)) {
      for (const handle of this._handles) handle?._removeReader(this)
      for (const handle of handles) handle?._addReader(this)
      this._handles = handles
    }
    // A reader hears of its own queries' changes already.
    const others = reads.filter((read) => !(read as Partial<QueryHandle>)._readers?.has(this))
    if (sameItems(others, this._reads)) return
    moveObserver(this, this._reads, others)
    this._reads = others
  }
}
