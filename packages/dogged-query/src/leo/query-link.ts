import { type Query as QueryNode, query } from '../index.js'
import type { GlobalQueryOptions } from './configure.js'
import { type Engine, type Fields, type Link, shows, type Untyped } from './field.js'
import { startTimer } from './internals.js'
import type { FetchContext, Query, QueryState } from './query.js'

type Field = Query<Untyped, unknown>

/** What `query` was given, and how to make a snapshot of its field. */
export interface QuerySpec {
  _fetcher(context: FetchContext): unknown
  _deps: ((state: Fields) => unknown[]) | undefined
  _options: GlobalQueryOptions
  _snapshot(state: QueryState<unknown>): Field
}

/** A Leo query as a query of the engine. It has one value whatever its dependencies, so they form no key. */
export class QueryLink {
  readonly _kind = 'query'
  readonly _spec: QuerySpec
  readonly _key: string
  readonly _engine: () => Engine
  _shown: Field
  /** The queries and effects among its dependencies. */
  _upstream: Link[] = []
  /** Until when the unfinished request delays the next, in epoch ms. */
  _quietUntil = 0

  constructor(spec: QuerySpec, key: string, field: Field, engine: () => Engine) {
    this._spec = spec
    this._key = key
    this._shown = field
    this._engine = engine
  }

  /** The engine's field, with Leo Query's defaults in place of ours. */
  _define(): unknown {
    const { retry = 5, retryDelay, staleTime = Infinity } = this._spec._options
    return query<Fields, unknown>(
      (context) => this._fetch(context),
      (state) => this._upstream.filter((link) => link._kind === 'query').map((link) => state[link._key]),
      {
        // A function, since a count would give up on a 4xx.
        retry: typeof retry === 'function' ? retry : (attempt) => attempt < retry,
        retryDelay,
        timeout: Infinity,
        staleTime,
        refetchInterval: staleTime,
        gcTime: 0,
        refetchOnFocus: false,
        refetchOnReconnect: false,
        initialValue: this._shown.value,
      },
    )
  }

  _dependOn(upstream: Link[]): void {
    this._upstream = upstream
  }

  _node(): QueryNode<Fields, unknown> {
    return this._engine().getState()[this._key] as QueryNode<Fields, unknown>
  }

  /** Leo Query's debounce delays no first request, so the engine's, which delays them all, cannot serve. */
  async _fetch({ signal, attempt }: FetchContext): Promise<unknown> {
    const { _fetcher: fetcher, _options: options } = this._spec
    if (!attempt) {
      const { debounce = 300 } = options
      const wait = Math.min(this._quietUntil - Date.now(), debounce)
      if (wait > 0) await new Promise<void>((go) => signal.addEventListener('abort', startTimer(go, wait)))
      this._quietUntil = Date.now() + debounce
    }
    return fetcher({ signal, attempt })
  }

  _trigger(): Promise<unknown> {
    const node = this._node()
    return Date.now() < this._quietUntil ? node.load({ staleTime: 0 }) : node.trigger()
  }

  _setValue(value: unknown): Field {
    this._node().setValue(typeof value === 'function' ? () => value : value)
    return this._show()
  }

  _dependencyChanged(): void {
    const node = this._node()
    node.markStale()
    if (this._spec._options.lazy === false) node.load()
  }

  /** What a dependent query compares. */
  _version(): unknown {
    return this._node().value
  }

  /** Takes in a snapshot that the app wrote over the field: from `withValue`, `merge` or an earlier state. */
  _adopt(written: Partial<Field> | undefined): void {
    if (written?.__type !== 'Query') return
    if (written.__isInitialized || written.value !== undefined) this._setValue(written.value)
    else this._node().reset()
  }

  /** The snapshot for the Leo store: the same object until something changes. */
  _show(): Field {
    const { value, isFetching, error, updatedAt, __trigger } = this._node()
    const state = { value, isLoading: isFetching, error, __isInitialized: updatedAt !== undefined, __trigger }
    if (!isFetching) this._quietUntil = 0
    if (!shows(this._shown, state)) this._shown = this._spec._snapshot(state)
    return this._shown
  }
}
