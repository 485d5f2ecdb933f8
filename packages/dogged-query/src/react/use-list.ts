import { useRef } from 'react'
import { sameItems } from '../platform/compare.js'
import { share } from '../platform/share.js'
import { startTimer } from '../platform/timer.js'
import type { Demands } from '../query/handle.js'
import type { FieldSelector } from '../store/field-selector.js'
import type { Job } from '../store/scheduler.js'
import { type Source, useSnapshot } from './use-snapshot.js'
import type { View } from './view.js'

/** Options for each query of a list, and for the list as a whole. */
export interface ListOptions<Results, Combined> extends Demands<unknown> {
  /** Makes one thing of the results. The component does not render again for one with the same content. */
  combine?: (results: Results) => Combined
}

/** The query that an item of a list stands for. */
export type Listed<Item> = Item extends FieldSelector<infer Picked> ? Picked : Item

/** A list this long or shorter renders at once for every change. */
const LONGEST_UNPACED = 32
/** The least wait between two renders of a longer one that is still loading, in ms: for each query, and in all. */
const GAP_PER_QUERY = 0.1
const LONGEST_GAP = 1000

/** A render costs as much as the list is long, so one for each reply would be quadratic. This makes them fewer. */
class ListState {
  private _views: View[] = []
  _output: unknown
  private _tellReact: Job | undefined
  private _cancelGap: Job | undefined
  private _isOwed = false
  /** Where a query was last found loading. */
  private _cursor = 0

  private readonly _onChange = (): void => {
    const { length } = this._views
    const isPaced = length > LONGEST_UNPACED && this._isLoading()
    this._isOwed = isPaced && !!this._cancelGap
    if (this._isOwed) return
    this._endGap()
    if (isPaced)
      this._cancelGap = startTimer(() => this._afterGap(), Math.min(length * GAP_PER_QUERY, LONGEST_GAP))
    this._tellReact?.()
  }

  _subscribe(subscribe: Source<unknown>[0], tellReact: Job): Job {
    this._tellReact = tellReact
    const stop = subscribe(this._onChange)
    return () => {
      stop()
      this._tellReact = undefined
      // The next render subscribes at once, and the gap goes on.
      Promise.resolve().then(() => this._tellReact ?? this._endGap())
    }
  }

  _remember(views: View[], output: unknown): void {
    this._views = views
    this._output = output
  }

  private _isLoading(): boolean {
    const views = this._views
    for (let left = views.length; left > 0; left--) {
      const handle = views[this._cursor]?._handle
      if (handle?._run && !handle._isQuiet()) return true
      this._cursor = (this._cursor + 1) % views.length
    }
    return false
  }

  private _endGap(): void {
    this._cancelGap = void this._cancelGap?.()
  }

  private _afterGap(): void {
    this._endGap()
    if (this._isOwed) this._onChange()
  }
}

/** What a list gives while it is not ready. */
const NOT_READY: unique symbol = /* @__PURE__ */ Symbol()

/** The results of a list of queries, or what `combine` makes of them, and the views behind those. */
export function useList(
  [subscribe, read, readServed]: Source<View[]>,
  combine: ((results: never) => unknown) | undefined,
  isReady?: (view: View) => unknown,
): [output: unknown, views: View[]] {
  const ref = useRef<ListState>(undefined)
  ref.current ??= new ListState()
  const state = ref.current
  // Each render has its own, since `combine` may be new with each.
  let last: { _views: View[]; _output: unknown } | undefined

  const make = (views: View[]): unknown => {
    if (isReady && !views.every(isReady)) return NOT_READY
    const results = views.map((view) => view._result)
    if (combine) return share(state._output, combine(results as never))
    return Array.isArray(state._output) && sameItems(results, state._output) ? state._output : results
  }

  const outputOf = (views: View[]): unknown => {
    if (last?._views !== views) last = { _views: views, _output: make(views) }
    state._remember(views, last._output)
    return last._output
  }

  const output = useSnapshot(
    (tellReact) => state._subscribe(subscribe, tellReact),
    () => outputOf(read()),
    () => outputOf(readServed()),
  )
  return [output, last?._views ?? []]
}
