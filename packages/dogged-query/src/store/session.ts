import { guarded, misuse } from '../platform/errors.js'
import { type AnyState, ownerOf } from './node.js'
import type { Runtime } from './runtime.js'
import type { Source } from './saved-form.js'
import { LEAVE, LOGOUT, OWNER, RESET } from './topics.js'

/** The options of `queries` that say whose data the store holds. */
export interface SessionOptions<State> {
  /**
   * Who is signed in, from plain fields. `null` and `undefined` mean nobody. When it changes, nothing of the last
   * owner's shows any longer. An app without users writes `() => 'everyone'`.
   */
  owner?: (state: State) => string | number | bigint | null | undefined
  /** Runs when this tab follows another tab's `resetQueries`. Clear your plain fields here. */
  onLogout?: () => unknown
}

/** An owner that came from a node would be emptied by its own change. A `field` finds its node by a symbol. */
const PLAIN_FIELDS_ONLY: ProxyHandler<AnyState> = {
  get(state, name) {
    const value = state[name as string]
    const isNode = typeof name === 'symbol' ? Object.hasOwn(state, name) : ownerOf(value)
    if (isNode) throw misuse('owner must read plain fields only. Copy the id from the query into one.')
    return value
  },
}

/** The id that `owner` gives for `state`, as text, or `undefined` for nobody. */
export function readOwner(owner: SessionOptions<never>['owner'], state: AnyState): string | undefined {
  const id = owner?.(new Proxy(state, PLAIN_FIELDS_ONLY) as never)
  if (id === undefined || id === null) return undefined
  if (['string', 'number', 'bigint'].includes(typeof id)) return `${id}`
  throw misuse(`owner must give a string, a number or null, not a value of type ${typeof id}`)
}

/** Whose data a store holds, and since which logout. All that is stored or sent names both. */
export class Session {
  readonly _options: SessionOptions<never>
  /** The owner's id, as text. It is `undefined` for nobody, and while the owner is not known. */
  _owner: string | undefined
  /** False until `persist` has hydrated, or the wait for that has run out. */
  _isKnown = false
  /** Whether anybody has come after the page's first owner, nobody included. */
  _hasChanged = false
  /** The stamp of the logout that began this session, or 0 if none is known. */
  _since = 0
  /** When the store was made, in epoch ms. It is 0 on a server, which reads no clock. */
  readonly _openedAt: number
  private readonly _runtime: Runtime
  /** Whose hand-over has been taken in before the page had an owner. Nobody else may inherit it. */
  private _heir: string | undefined
  /** Counts the logouts of other tabs that the app is still reacting to. */
  private _following = 0

  constructor(runtime: Runtime, options: SessionOptions<never>) {
    this._runtime = runtime
    this._options = options
    this._openedAt = runtime._isServer ? 0 : Date.now()
  }

  /** `persist` has had its chance, so the state as it is says who the owner is. */
  _settleOwner(): void {
    if (!this._isKnown && this._runtime._isCreated) this._review(this._runtime._state(), 'storage')
  }

  /** Reads the owner from the state that the store is about to show. */
  _review(state: AnyState, source: Source): void {
    const { _runtime: runtime, _owner: last, _isKnown: wasKnown } = this
    if (!wasKnown && source !== 'storage' && runtime._beforeFetch._isShut()) return
    const next = guarded(() => readOwner(this._options.owner, state))
    this._isKnown = true
    if (next === last) return

    const isFirst = last === undefined && !this._hasChanged
    if (!isFirst || (this._heir ?? next) !== next) {
      runtime._events._emit(LEAVE)
      this._hasChanged = true
      this._owner = next
      for (const node of runtime._nodes.values()) node._reset()
      runtime._events._emit(RESET, 'owner')
    } else {
      this._owner = next
      if (wasKnown) this._outdateValues()
    }
    if (runtime._isCreated) runtime._scheduler._defer(this._announceOwner)
  }

  /** Keeps what is taken in for `owner` from any other first owner. Says whether nobody else has that claim. */
  _claimFor(owner: string): boolean {
    this._heir ??= owner
    return owner === this._heir
  }

  /** Begins a new session, and gives its stamp. `at` is for a logout that was made elsewhere. */
  _begin(at?: number): number {
    // A reset by `onLogout` belongs to the logout that is being followed, or two tabs would never stop.
    if (at === undefined && this._following) return this._since
    // A stored stamp may be ahead of this tab's clock.
    this._since = at ?? Math.max(this._runtime._clock._tick(), this._since + 1)
    this._heir = undefined
    this._runtime._events._emit(LOGOUT, at === undefined)
    return this._since
  }

  /** Takes up the name of a session that began before this page did. */
  _adopt(since: number): void {
    this._since = Math.max(this._since, since)
  }

  /** Until the returned function is called, a reset is no logout of its own. */
  _noteFollowing(): () => void {
    this._following++
    return () => void this._following--
  }

  private readonly _announceOwner = (): void => this._runtime._events._emit(OWNER)

  /** What was loaded for nobody may differ from what the first owner would get. */
  private _outdateValues(): void {
    const at = this._runtime._clock._tick()
    for (const node of this._runtime._nodes.values()) if (node._restore) node._invalidate?.(at)
  }
}

/** Gives a promise only while the owner is not known. It waits 10 s at most, and never rejects. */
export function whenOwnerIsKnown({
  _session: session,
  _beforeFetch: barrier,
}: Runtime): Promise<void> | undefined {
  if (session._isKnown) return
  // While the store is being made, `persist` may not have begun to read.
  return Promise.resolve()
    .then(() => barrier._wait())
    .then(() => session._settleOwner())
}

/** Whether to take in a hand-over that was made for `named`, which is `undefined` if it names no owner. */
export function admitsHandOver({ _session: session }: Runtime, named: string | undefined): boolean {
  if (!session._options.owner) return true
  if (named === undefined) return !session._hasChanged
  const hasHadOwner = session._owner !== undefined || session._hasChanged
  return hasHadOwner ? named === session._owner : session._claimFor(named)
}
