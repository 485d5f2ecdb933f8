import { ignore } from '../platform/errors.js'
import { Entry } from '../query/entry.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryNode } from '../query/query-node.js'
import { share } from '../query/share.js'
import type { Slot } from '../query/slot.js'
import { QuerySnapshot } from '../query/snapshot.js'
import { inert } from '../store/node.js'
import type { Reader } from './reader.js'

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
  readonly _reader: Reader
  readonly _slot: Slot | undefined
  readonly _result: Fields
  _fields!: Fields
  /** What `_fields` was made from; nothing if that was the server's HTML. */
  _snapshot: QuerySnapshot | undefined
  _willLoad: unknown
  _options: ReaderOptions<unknown> | undefined
  /** Whether there is a value or a stand-in, and that as it was before `select`. */
  _isShowing?: boolean
  _source: unknown
  /** The node whose value this is, and how often it had been reset; nothing for a placeholder. */
  _origin: QueryNode | undefined
  _resets: number | undefined

  constructor(reader: Reader, slot: Slot | undefined, fields: Fields) {
    this._reader = reader
    this._slot = slot
    this._result = new Proxy(fields, this)
  }

  get(_target: Fields, name: string): unknown {
    const reader = this._reader
    if (!reader._names.includes(name)) reader._names = reader._names.concat(name)
    return this._fields[name]
  }
}

const doNothing = async (): Promise<void> => {}
const watchNothing = (): (() => void) => ignore

/** A query's fields, in an object of the reader's own. Describing it again is much quicker than copying. */
function fieldsOf(reader: Reader, slot: Slot | undefined, isServed: boolean | undefined): object {
  if (!slot) {
    const methods = { ...inert(`${QUERY_METHODS} loadNext loadPrevious`, doNothing), watch: watchNothing }
    return new QuerySnapshot(methods, new Entry(''))
  }
  const served = isServed && slot._node._cache._entries.get(slot._node._servedKey + slot._id)?._served
  // The server's HTML never has a run or an error, which the client would not share. But a server that suspended
  // has fetched a value of its own, which is not known here.
  return isServed && (served || !reader._suspends)
    ? slot._describe(Object.assign(new Entry(''), served))
    : slot._describe(slot._entry, slot._run, slot._error)
}

/** `last` itself, brought up to date, unless a field that has been read has changed. */
export function viewOf(
  reader: Reader,
  slot: Slot | undefined,
  last: View | undefined,
  options: ReaderOptions<unknown> | undefined,
  isServed: boolean | undefined,
): View {
  const snapshot = isServed ? undefined : slot?._read()
  const willLoad = slot?._loadsWhenNeeded()
  if (snapshot && last?._snapshot === snapshot && last._willLoad === willLoad && last._options === options)
    return last

  const { select, placeholder, keepPrevious } = options ?? {}
  const fields = fieldsOf(reader, slot, isServed) as Fields
  const hasValue = fields.updatedAt !== undefined
  const kept =
    keepPrevious && slot && last?._origin && last._origin._resets === last._resets ? last : undefined
  const source = hasValue ? fields.value : kept ? kept._source : placeholder
  const origin = hasValue ? slot?._node : kept?._origin
  const isShowing = !!origin || source !== undefined
  if (isServed ? !hasValue && slot?._node._isServedEnabled : willLoad) {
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
    last._slot === slot &&
    (!reader._suspends || last._isShowing === isShowing) &&
    reader._names.every((name) => Object.is(fields[name], last._fields[name]))
      ? last
      : new View(reader, slot, fields)
  view._fields = fields
  view._snapshot = snapshot
  view._willLoad = willLoad
  view._options = options
  view._isShowing = isShowing
  view._source = source
  view._origin = origin
  view._resets = origin?._resets
  return view
}
