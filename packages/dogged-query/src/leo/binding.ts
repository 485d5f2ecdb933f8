import { createStore, type StoreApi } from 'zustand/vanilla'
import { onQueryEvent, type QueryEvent, queries } from '../index.js'
import { announce, eventSource } from './events.js'
import { type Definition, definitionOf, type Engine, type Fields, type Link, shows } from './field.js'
import { checkFunction, misuse, report, runtimeOf, sameItems, standFor } from './internals.js'
import type { QueryLink } from './query-link.js'

/** As in Leo Query, arrays are compared by content, at any depth, and all else by identity. */
function sameDeps(left: unknown, right: unknown): boolean {
  if (!Array.isArray(left) || !Array.isArray(right)) return Object.is(left, right)
  return (
    left === right ||
    (left.length === right.length && left.every((item, index) => sameDeps(item, right[index])))
  )
}

/**
 * Keeps a Leo store and its engine in step. With no middleware there is no getting ahead of the store's `set`,
 * so the nodes live in a store of their own: this passes on what the app wrote, and writes back what they show.
 */
export class Binding {
  readonly _store: StoreApi<Fields>
  readonly _engine: Engine
  readonly _events = eventSource()
  readonly _links = new Map<Definition | undefined, Link>()
  readonly _queries: QueryLink[] = []
  /** Each field as it was last found in the store or written to it. */
  readonly _stored: Fields = {}
  /** The versions of each query's dependencies, as last read. */
  readonly _versions = new Map<QueryLink, unknown[]>()
  readonly _faulty = new Set<QueryLink>()
  _isSyncing = false
  _isBehind = false

  constructor(store: StoreApi<Fields>) {
    const state = store.getState()
    this._store = store
    for (const [key, field] of Object.entries(state)) {
      const definition = definitionOf(field)
      if (!definition) continue
      const link = definition._connect(key, field, () => this._engine)
      this._links.set(definition, link)
      this._stored[key] = field
      if (link._kind === 'query') this._queries.push(link)
    }
    for (const link of this._queries) link._dependOn(this._linksIn(this._readDeps(link, state)))
    this._engine = createStore<Fields>()(queries(() => this._mapLinks((link) => link._define())))
    for (const link of this._queries) this._versions.set(link, this._versionsOf(this._readDeps(link, state)))
    store.subscribe(() => this._sync())
    this._engine.subscribe(() => this._sync())
    onQueryEvent(this._engine, (event) => this._report(event))
  }

  /** The link behind a snapshot of one of this store's fields. */
  _linkOf(value: unknown): Link | undefined {
    return this._links.get(definitionOf(value))
  }

  _linksIn(deps: unknown[]): Link[] {
    return deps.flatMap((dep) => this._linkOf(dep) ?? [])
  }

  _versionsOf(deps: unknown[]): unknown[] {
    return deps.map((dep) => {
      const link = this._linkOf(dep)
      return link ? link._version() : Array.isArray(dep) ? this._versionsOf(dep) : dep
    })
  }

  _mapLinks(toField: (link: Link) => unknown): Fields {
    return Object.fromEntries(Array.from(this._links.values(), (link) => [link._key, toField(link)]))
  }

  /** Deps that fail are reported once and count as none, so that the store's other fields go on working. */
  _readDeps(link: QueryLink, state: Fields): unknown[] {
    const { _deps: deps } = link._spec
    if (!deps) return []
    try {
      const list = deps(state)
      if (!Array.isArray(list)) throw misuse(`the deps of "${link._key}" must give an array`)
      // Such a query would go stale at each of its own updates, without end.
      if (!sameDeps(list, deps(state))) {
        throw misuse(`the deps of "${link._key}" make a new object each time. List its fields instead.`)
      }
      return list
    } catch (error) {
      if (!this._faulty.has(link)) report(error)
      this._faulty.add(link)
      return []
    }
  }

  _sync(): void {
    this._isBehind = true
    if (this._isSyncing) return
    this._isSyncing = true
    try {
      while (this._isBehind) {
        this._isBehind = false
        this._adoptWrites()
        this._followDeps()
      }
    } finally {
      this._isSyncing = false
    }
    this._publish()
  }

  _adoptWrites(): void {
    for (const link of this._links.values()) {
      const written = this._store.getState()[link._key]
      if (written === this._stored[link._key]) continue
      this._stored[link._key] = written
      link._adopt(written as never)
    }
  }

  _followDeps(): void {
    const state = { ...this._store.getState(), ...this._mapLinks((link) => link._show()) }
    for (const link of this._queries) {
      const deps = this._readDeps(link, state)
      const upstream = this._linksIn(deps)
      const versions = this._versionsOf(deps)
      const isRewired = !sameItems(upstream, link._upstream)
      if (!isRewired && sameDeps(versions, this._versions.get(link))) continue
      this._versions.set(link, versions)
      if (isRewired) this._rewire(link, upstream)
      link._dependencyChanged()
    }
  }

  /** Other upstream queries mean another key to the engine, here and downstream, so the values are carried over. */
  _rewire(rewired: QueryLink, upstream: Link[]): void {
    const before = new Map(this._queries.map((link) => [link, link._node()]))
    rewired._dependOn(upstream)
    // The engine's `deps` read the links, where it cannot see them change.
    runtimeOf(this._engine)._scheduler._revisitAll()
    this._engine.setState({})
    for (const [link, { value, updatedAt }] of before) {
      if (updatedAt === undefined || shows(link._node(), { value, updatedAt })) continue
      link._setValue(value)
      link._dependencyChanged()
    }
  }

  _publish(): void {
    const changes: Fields = {}
    for (const link of this._links.values()) {
      if (link._show() !== this._stored[link._key]) changes[link._key] = link._shown
    }
    Object.assign(this._stored, changes)
    if (Object.keys(changes).length) this._store.setState(changes)
  }

  _report({ type, kind, name, error }: QueryEvent): void {
    if (type !== 'success' && type !== 'error') return
    const subject = { [kind]: this._store.getState()[name] }
    announce(this._events, type, type === 'error' ? { ...subject, error } : subject)
    announce(this._events, 'settled', { ...subject, error })
  }
}

// Keyed by `getState`, which a bound hook shares with its vanilla store.
const bindings = /* @__PURE__ */ new WeakMap<object, Binding>()

/** Binds the store's queries and effects the first time that it is asked. Binding writes nothing to the store. */
export function bindingOf<State>(store: StoreApi<State>): Binding {
  checkFunction("the store's getState", store?.getState)
  const binding = bindings.get(store.getState) ?? new Binding(store as StoreApi<Fields>)
  bindings.set(store.getState, binding)
  standFor(store, binding._engine)
  return binding
}
