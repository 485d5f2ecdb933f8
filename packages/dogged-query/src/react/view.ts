import { ignore } from '../platform/errors.js'
import { Entry } from '../query/entry.js'
import { QUERY_METHODS } from '../query/methods.js'
import { share } from '../query/share.js'
import { Slot } from '../query/slot.js'
import { inert } from '../store/node.js'

export interface ReaderOptions<Value, Selected = Value> {
  /** Derives this reader's value from the query's. */
  select?: (value: Value) => Selected
  /** A stand-in until there is a value. It passes through `select`. */
  placeholder?: NoInfer<Value>
  /** What this hook last showed is the stand-in, across a change of key or of family entry. Default `false`. */
  keepPrevious?: boolean
}

type Fields = Record<string, unknown>

/** What one reader shows of one query. */
export interface View {
  _slot: Slot | undefined
  _fields: Fields
  /** `_fields`, noting which are read. */
  _result: Fields
  /** The value or stand-in before `select`, in a list; nothing if there is neither. */
  _source: [unknown] | undefined
  _select: unknown
  /** The node whose value this is, and how often it had been reset; nothing for a placeholder. */
  _origin: Slot['_node'] | undefined
  _resets: number | undefined
}

/** The fields of a query as the server's HTML has them: never a run or an error, which the client would not share. */
function servedFields(slot: Slot): Fields {
  const { _cache, _servedKey } = slot._node
  const entry = new Entry('')
  const served = _cache._entries.get(_servedKey + slot._id)?._served
  if (served) [entry._value, entry._updatedAt] = served
  entry._shown = entry._value
  return { ...slot._read(), ...slot._describe(entry) }
}

function fieldsOf(slot: Slot | undefined, isServed: boolean | undefined): Fields {
  if (!slot) {
    return {
      ...Slot.prototype._describe(new Entry('')),
      ...inert(`${QUERY_METHODS} loadNext loadPrevious`, ignore),
    }
  }
  const node = slot._node
  const fields = isServed ? servedFields(slot) : ({ ...slot._read() } as Fields)
  const isEmpty = fields.updatedAt === undefined
  const willLoad = isServed
    ? isEmpty && node._isServedEnabled
    : !slot._isActive &&
      !slot._run &&
      node._isEnabled &&
      !node._world._isDisposed &&
      slot._isDue() &&
      !slot._isQuiet()
  return willLoad
    ? Object.assign(fields, { status: 'loading', isFetching: true, isLoading: isEmpty, error: undefined })
    : fields
}

/** Notes which fields a component reads, as the handler of its results' proxies. */
export class Reader implements ProxyHandler<Fields> {
  _read: string[] = []
  /** What is on screen. */
  _views: View[] = []
  readonly _suspends: boolean | undefined

  constructor(suspends: boolean | undefined) {
    this._suspends = suspends
  }

  get(fields: Fields, name: string): unknown {
    if (!this._read.includes(name)) this._read.push(name)
    return fields[name]
  }

  /** `last` itself, brought up to date, unless a field that has been read has changed. */
  _view(
    slot: Slot | undefined,
    last: View | undefined,
    options: ReaderOptions<unknown>,
    isServed?: boolean,
  ): View {
    const { select, placeholder, keepPrevious } = options
    let fields = fieldsOf(slot, isServed)
    // A server that suspended has fetched a value of its own, which is not known here.
    if (isServed && this._suspends && fields.updatedAt === undefined) fields = fieldsOf(slot, false)
    const hasValue = fields.updatedAt !== undefined
    const keeps = !hasValue && keepPrevious && slot && last?._origin && last._origin._resets === last._resets
    const standIn = keeps
      ? last._source
      : placeholder === undefined
        ? undefined
        : ([placeholder] as [unknown])
    const source = hasValue ? ([fields.value] as [unknown]) : standIn
    const origin = hasValue ? slot?._node : keeps ? last._origin : undefined
    fields.isPlaceholder = !hasValue && !!source
    if (source) fields.isLoading = false
    if (source && (select || !hasValue)) {
      const isSame = last?._source && last._source[0] === source[0] && last._select === select
      fields.value = isSame
        ? last._fields.value
        : share(last?._fields.value, select ? select(source[0]) : source[0])
    }
    const isUnchanged =
      last &&
      last._slot === slot &&
      !(this._suspends && !source !== !last._source) &&
      this._read.every((name) => Object.is(fields[name], last._fields[name]))
    const view = isUnchanged
      ? last
      : ({ _slot: slot, _fields: fields, _result: new Proxy(fields, this) } as View)
    // Nobody has read the fields that differ, so a later first read gets the present.
    if (isUnchanged) Object.assign(last._fields, fields)
    view._source = source
    view._select = select
    view._origin = origin
    view._resets = origin?._resets
    return view
  }
}
