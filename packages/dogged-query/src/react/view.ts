import { ignore } from '../platform/errors.js'
import { share } from '../platform/share.js'
import type { QueryHandle } from '../query/handle.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryNode } from '../query/query-node.js'
import { QuerySnapshot } from '../query/snapshot.js'
import { servedQuery } from '../ssr/served.js'
import { inert } from '../store/node.js'
import type { Subscription } from './subscription.js'

export interface ReaderOptions<Value, Selected = Value> {
  /** Derives this reader's value from the query's. */
  select?: (value: Value) => Selected
  /** A stand-in until there is a value. It passes through `select`. */
  placeholder?: NoInfer<Value>
  /** What this hook last showed is the stand-in, across a change of key or of family entry. Default `false`. */
  keepPrevious?: boolean
}

type Fields = Record<string, unknown>

/** What one reader shows of one query. It is the handler of its result's proxy, and notes which fields are read. */
export class View implements ProxyHandler<Fields> {
  readonly _subscription: Subscription
  readonly _handle: QueryHandle | undefined
  readonly _result: Fields
  _fields!: Fields
  /** What `_fields` was made from; nothing if that was the server's HTML. */
  _snapshot: QuerySnapshot | undefined
  _willLoad: unknown
  _options: ReaderOptions<unknown> | undefined
  /** Whether there is a value or a stand-in, and that as it was before `select`. */
  _isShowing?: boolean
  _source: unknown
  /** The node whose value this is, and when that was last reset; nothing for a placeholder. */
  _origin: QueryNode | undefined
  _resetAt: number | undefined

  constructor(subscription: Subscription, handle: QueryHandle | undefined, fields: Fields) {
    this._subscription = subscription
    this._handle = handle
    this._result = new Proxy(fields, this)
  }

  get(_target: Fields, name: string): unknown {
    this._subscription._noteRead(name)
    return this._fields[name]
  }
}

const doNothing = async (): Promise<void> => {}
const watchNothing = (): (() => void) => ignore

/** A query's fields, in an object of the reader's own. Describing it again is much quicker than copying. */
function fieldsOf(
  subscription: Subscription,
  handle: QueryHandle | undefined,
  isServed: boolean | undefined,
): object {
  if (!handle) {
    const methods = { ...inert(`${QUERY_METHODS} loadNext loadPrevious`, doNothing), watch: watchNothing }
    return new QuerySnapshot(methods, {})
  }
  const served = isServed ? servedQuery(handle)._entry : undefined
  // The server's HTML never has a run or an error, which the client would not share. But a server that suspended
  // has fetched a value of its own, which is not known here.
  return isServed && (served || !subscription._suspends)
    ? handle._describe(served ?? {})
    : handle._describe(handle._entry, handle._run, handle._error)
}

/** `last` itself, brought up to date, unless a field that has been read has changed. */
export function viewOf(
  subscription: Subscription,
  handle: QueryHandle | undefined,
  last: View | undefined,
  options: ReaderOptions<unknown> | undefined,
  isServed: boolean | undefined,
): View {
  const snapshot = isServed ? undefined : handle?._read()
  const willLoad = handle?._loadsWhenNeeded()
  if (snapshot && last?._snapshot === snapshot && last._willLoad === willLoad && last._options === options)
    return last

  const { select, placeholder, keepPrevious } = options ?? {}
  const fields = fieldsOf(subscription, handle, isServed) as Fields
  const hasValue = fields.updatedAt !== undefined
  const kept =
    keepPrevious && handle && last?._origin && last._origin._resetAt === last._resetAt ? last : undefined
  const source = hasValue ? fields.value : kept ? kept._source : placeholder
  const origin = hasValue ? handle?._node : kept?._origin
  const isShowing = !!origin || source !== undefined
  if (isServed ? !hasValue && handle && servedQuery(handle)._isEnabled : willLoad) {
    fields.status = 'loading'
    fields.isFetching = true
    fields.error = undefined
  }
  fields.isPlaceholder = isShowing && !hasValue
  fields.isLoading = fields.isFetching && !isShowing
  if (isShowing && (select || !hasValue)) {
    const isSame = last?._isShowing && last._source === source && last._options?.select === select
    fields.value = isSame ? last._fields.value : share(last?._fields.value, select ? select(source) : source)
  }

  // If nobody has read the fields that differ, the result stays, and a later first read gets the present.
  const view =
    last &&
    last._handle === handle &&
    (!subscription._suspends || last._isShowing === isShowing) &&
    subscription._names.every((name) => Object.is(fields[name], last._fields[name]))
      ? last
      : new View(subscription, handle, fields)
  view._fields = fields
  view._snapshot = snapshot
  view._willLoad = willLoad
  view._options = options
  view._isShowing = isShowing
  view._source = source
  view._origin = origin
  view._resetAt = origin?._resetAt
  return view
}
