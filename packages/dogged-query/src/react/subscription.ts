import { sameItems } from '../platform/compare.js'
import { startTimer } from '../platform/timer.js'
import type { Demands, QueryHandle, Reader } from '../query/handle.js'
import { freezeServed } from '../ssr/served.js'
import { moveObserver, type Observable, type Observer } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import type { Sleeper, Source } from './use-snapshot.js'
import type { View } from './view.js'

export type Handles = (QueryHandle | undefined)[]

/** For a suspense hook: whether a query has just been loaded on the component's behalf. */
export type WasAwaited = (handle: QueryHandle) => boolean

export const NOTHING: never[] = []

/** Most rows of a list read just this, and so share one list of names. */
const ONLY_VALUE = ['value']

type Subscribe = Source<unknown>[0]

/** One hook, for as long as its component lives: what it needs, what it observes and which fields it has read. */
export class Subscription implements Reader, Observer, Sleeper {
  /** Set exactly for a hook that suspends. */
  readonly _wasAwaited: WasAwaited | undefined
  _demands: Demands | undefined = undefined
  /** The fields of its results that have been read. */
  _names: string[] = NOTHING
  /** What is on screen. */
  _views: View[] = NOTHING
  /** What a render has made of it since. */
  _drafts: View[] = NOTHING
  _handles: Handles = NOTHING
  /** Counts the times that it has been given cause to look again. */
  _news = 0
  /** The function that React is subscribed by, if the selector reads nothing but to name its queries. */
  private _fixedSubscribe: Subscribe | undefined = undefined
  _wake: Job | undefined = undefined
  private _reads: Observable[] = NOTHING
  private _runtime: Runtime | undefined = undefined
  /** The snapshot function of the render that is on screen. */
  private _committed: (() => View[]) | undefined = undefined
  /** Set while React is subscribed. */
  private _tellReact: Job | undefined = undefined

  private _cancelStaleTimer: Job | undefined = undefined

  constructor(wasAwaited: WasAwaited | undefined) {
    this._wasAwaited = wasAwaited
  }

  _onChange(): void {
    this._news++
    if (this._mayPassOver(this._views)) return
    if (this._tellReact) this._runtime?._scheduler._defer(this._tellReact)
  }

  /** Whether these views may be left as they are, since they show all that has been read. `_noteRead` catches up. */
  _mayPassOver(views: View[]): boolean {
    const view = views[0]
    return (
      !!this._fixedSubscribe &&
      views.length === 1 &&
      view?._handle === this._handles[0] &&
      !!view?._showsAllThatIsRead()
    )
  }

  /** For a field that has not been read before. */
  _noteRead(name: string): void {
    // It may have passed over changes to this field, which nobody had read.
    this._news++
    if (this._fixedSubscribe) this._committed?.()
    this._names = this._names === NOTHING && name === 'value' ? ONLY_VALUE : this._names.concat(name)
    // Reading again starts the timer.
    if (name === 'isStale') this._onChange()
  }

  /** Whether its coming will start a load that shows. */
  _willLoad(handle: QueryHandle, demands: Demands | undefined): boolean {
    return (
      !(handle._readers.has(this) || handle._isQuiet() || this._wasAwaited?.(handle)) &&
      !handle._run &&
      handle._wantsLoad(demands)
    )
  }

  /** The source that React is subscribed to, if its selector only names its queries. It is past the server's HTML. */
  _fixedSource(): Source<View[]> | undefined {
    const { _fixedSubscribe: subscribe, _committed: read } = this
    return subscribe && read && [subscribe, read, read]
  }

  _isCommitted(read: unknown): boolean {
    return this._committed === read
  }

  /** React subscribes anew after each render. So letting go waits, in case the next render subscribes at once. */
  _subscribe(runtime: Runtime, read: () => View[], tellReact: Job): Job {
    freezeServed(runtime)
    this._runtime = runtime
    this._tellReact = tellReact
    this._committed = read
    this._news++
    this._wake = undefined
    try {
      read()
    } catch {
      // React calls it again, and throws this where a boundary can catch it.
    }
    return () => {
      this._wake = tellReact
      this._tellReact = this._committed = this._fixedSubscribe = undefined
      this._cancelStaleTimer?.()
      runtime._scheduler._defer(() => this._tellReact ?? this._follow(NOTHING, NOTHING, this._demands))
    }
  }

  _noteDrafts(views: View[]): void {
    this._drafts = views
  }

  _show(views: View[]): void {
    this._views = views
    this._drafts = NOTHING
    if (this._names.includes('isStale')) this._awaitStaleness(views)
  }

  private _awaitStaleness(views: View[]): void {
    const staleAt = views.reduce((soonest, view) => Math.min(soonest, view._staleAt()), Infinity)
    this._cancelStaleTimer?.()
    this._cancelStaleTimer = startTimer(() => this._onChange(), staleAt - Date.now(), true)
  }

  _follow(
    handles: Handles,
    reads: Observable[],
    demands: Demands | undefined,
    fixedSubscribe?: Subscribe,
  ): void {
    this._fixedSubscribe = fixedSubscribe
    const hasNewInterval = demands?.refetchInterval !== this._demands?.refetchInterval
    this._demands = demands
    if (handles !== this._handles && !sameItems(handles, this._handles)) {
      this._leaveAllBut(handles)
      for (const handle of handles) handle?._addReader(this, this._wasAwaited?.(handle))
      this._handles = handles
    }
    if (hasNewInterval) for (const handle of handles) handle?._scheduleRefetch()
    if (reads !== this._reads) this._observe(reads)
  }

  private _observe(reads: Observable[]): void {
    // A reader hears of its own queries' changes already.
    const others = reads.filter((read) => !(read as Partial<QueryHandle>)._readers?.has(this))
    if (sameItems(others, this._reads)) return
    moveObserver(this, this._reads, others)
    this._reads = others.length ? others : NOTHING
  }

  private _leaveAllBut(handles: Handles): void {
    if (!this._handles.length) return
    const staying = new Set(handles)
    for (const handle of this._handles) if (!staying.has(handle)) handle?._removeReader(this)
  }
}
