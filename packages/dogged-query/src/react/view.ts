import { ignore } from '../platform/errors.js'
import { share } from '../platform/share.js'
import type { Demands, QueryHandle } from '../query/handle.js'
import { type Fields, LazyMethods, readField } from '../query/lazy-methods.js'
import type { ShownEntry } from '../query/loader.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryNode } from '../query/query-node.js'
import { QuerySnapshot } from '../query/snapshot.js'
import { servedQuery } from '../ssr/served.js'
import { inert } from '../store/node.js'
import type { Subscription } from './subscription.js'

export interface ReaderOptions<Value, Selected = Value> extends Demands<Value> {
  /** Derives this reader's value from the query's. */
  select?: (value: Value) => Selected
  /** A stand-in until there is a value. It passes through `select`. */
  placeholder?: NoInfer<Value>
  /** What this hook last showed is the stand-in, across a change of key or of family entry. Default `false`. */
  keepPrevious?: boolean
}

type Options = ReaderOptions<unknown> | undefined

/** What a reader shows in place of a query's own fields, and what it was worked out from. */
interface Shown {
  /** The value or its stand-in, before `select`. */
  readonly _source: unknown
  /** The node whose value that is, and when it was last reset; nothing for a placeholder. */
  readonly _origin: QueryNode | undefined
  readonly _resetAt: number | undefined
}

const doNothing = async (): Promise<void> => {}
const watchNothing = (): (() => void) => ignore

/** What one reader shows of one query. It is the handler of its result's proxy, and notes which fields are read. */
export class View extends LazyMethods {
  readonly _handle: QueryHandle | undefined
  readonly _result: Fields
  /** Set if there is a value or a stand-in. */
  _shown: Shown | undefined = undefined
  private readonly _subscription: Subscription
  private _fields: Fields
  /** The version of the query that `_fields` was made from; nothing if that was the server's HTML. */
  private _version: number | undefined = undefined
  private _willLoad = false
  private _options: Options = undefined

  private constructor(subscription: Subscription, handle: QueryHandle | undefined, fields: Fields) {
    super()
    this._subscription = subscription
    this._handle = handle
    this._fields = fields
    this._result = new Proxy(fields, this)
  }

  /**
   * `last` itself, brought up to date, unless a field that has been read has changed. Failing that it is `draft`, from
   * a render that has not been committed, so that a component which sets state during render sees the same result again.
   */
  static _of(
    subscription: Subscription,
    handle: QueryHandle | undefined,
    last: View | undefined,
    draft: View | undefined,
    options: Options,
    isServed: boolean | undefined,
  ): View {
    const { _names: names, _wasAwaited: suspends } = subscription
    const version = isServed ? undefined : handle?._version
    const willLoad = !!handle && !isServed && subscription._willLoad(handle, options)
    const isSame =
      version !== undefined &&
      last?._version === version &&
      last._handle === handle &&
      last._willLoad === willLoad &&
      last._options === options
    if (isSame && !names.includes('isStale')) return last

    const served = isServed && handle ? servedQuery(handle) : undefined
    // The server's HTML never has a run or an error, which the client would not share. But a server that suspended
    // has fetched a value of its own, which is not known here.
    const fields = describe(handle, served && (served._entry ?? (suspends ? undefined : {})))
    const hasValue = fields.updatedAt !== undefined || fields.value !== undefined
    const shown = hasValue
      ? ownValue(handle as QueryHandle, fields)
      : standIn(handle && last?._shown, options)
    if (served ? !hasValue && served._isEnabled : willLoad) {
      fields.status = 'loading'
      fields.isFetching = true
      fields.error = undefined
    }
    fields.isPlaceholder = !!shown && !hasValue
    fields.isLoading = fields.isFetching && !shown
    // A server may not read the clock. Elsewhere, working this out waits until somebody reads it.
    fields.isStale = !hasValue || (!isServed && names.includes('isStale') && isStale(handle, options))
    const select = options?.select
    if (shown && (select || !hasValue)) {
      const isSameInput =
        last?._shown && last._shown._source === shown._source && last._options?.select === select
      const source = shown._source
      const value = isSameInput
        ? last._fields.value
        : share(last?._fields.value, select ? select(source) : source)
      fields.value =
        draft && draft !== last && value !== last?._fields.value ? share(draft._fields.value, value) : value
    }

    // If nobody has read the fields that differ, the result stays, and a later first read gets the present.
    const view =
      last?._ifStillRight(handle, fields, shown) ??
      draft?._ifStillRight(handle, fields, shown) ??
      new View(subscription, handle, fields)
    view._fields = fields
    view._version = version
    view._willLoad = willLoad
    view._options = options
    view._shown = shown
    return view
  }

  override get(_target: Fields, name: string): unknown {
    if (!this._subscription._names.includes(name)) {
      this._subscription._noteRead(name)
      if (name === 'isStale' && this._version !== undefined)
        this._fields.isStale = isStale(this._handle, this._options)
    }
    return readField(this._fields, name)
  }

  /** Whether only the value has been read, and that is as it was. Most rows of a list then sleep through a refetch. */
  _showsAllThatIsRead(): boolean {
    const { _handle: handle, _shown: shown, _subscription: subscription } = this
    const { _names: names } = subscription
    if (!handle || names.length !== 1 || names[0] !== 'value' || this._options || subscription._wasAwaited)
      return false
    return handle._present() === handle && handle._entry._shown === shown?._source
  }

  private _ifStillRight(handle: QueryHandle | undefined, fields: Fields, shown: unknown): View | undefined {
    const { _names: names, _wasAwaited: suspends } = this._subscription
    if (this._handle !== handle || (suspends && !this._shown !== !shown)) return
    for (const name of names) if (!Object.is(readField(fields, name), readField(this._fields, name))) return
    return this
  }

  /** When its value goes stale, in epoch ms, if it is not yet. */
  _staleAt(): number {
    const { isStale: isAlready, updatedAt } = this._fields
    if (isAlready || !this._handle || typeof updatedAt !== 'number') return Infinity
    return updatedAt + staleTimeOf(this._handle, this._options)
  }
}

const staleTimeOf = (handle: QueryHandle, options: Options): number =>
  options?.staleTime ?? handle._node._options.staleTime

const isStale = (handle: QueryHandle | undefined, options: Options): boolean =>
  !handle?._isFresh(staleTimeOf(handle, options))

/** A query's fields, in an object of the reader's own. Describing it again is much quicker than copying. */
function describe(handle: QueryHandle | undefined, served: ShownEntry | undefined): Fields {
  if (handle)
    return (
      served ? handle._describe(served) : handle._describe(handle._entry, handle._run, handle._error)
    ) as never
  const methods = { ...inert(`${QUERY_METHODS} loadNext loadPrevious`, doNothing), watch: watchNothing }
  return Object.assign(new QuerySnapshot(undefined, {}), methods) as never
}

const ownValue = ({ _node: node }: QueryHandle, fields: Fields): Shown => ({
  _source: fields.value,
  _origin: node,
  _resetAt: node._resetAt,
})

function standIn(last: Shown | undefined, options: Options): Shown | undefined {
  if (!options) return
  const { keepPrevious, placeholder } = options
  if (keepPrevious && last?._origin && last._origin._resetAt === last._resetAt) return last
  if (placeholder !== undefined) return { _source: placeholder, _origin: undefined, _resetAt: undefined }
}
