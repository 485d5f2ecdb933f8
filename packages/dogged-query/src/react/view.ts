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

/** What one reader shows of one query. */
export interface View {
  _slot: Slot | undefined
  _fields: Fields
  /** `_fields`, noting which are read. */
  _result: Fields
  /** What `_fields` was made from. */
  _snapshot: QuerySnapshot
  _willLoad: unknown
  _options: ReaderOptions<unknown> | undefined
  /** Whether there is a value or a stand-in, and that as it was before `select`. */
  _isShowing: boolean
  _source: unknown
  /** The node whose value this is, and how often it had been reset; nothing for a placeholder. */
  _origin: QueryNode | undefined
  _resets: number | undefined
}

const doNothing = async (): Promise<void> => {}
const watchNothing = (): (() => void) => ignore

/** A query as the server's HTML has it: never with a run or an error, which the client would not share. */
function servedSnapshot(slot: Slot, suspends: boolean | undefined): QuerySnapshot {
  const { _cache, _servedKey } = slot._node
  const served = _cache._entries.get(_servedKey + slot._id)?._served
  // A server that suspended has fetched a value of its own, which is not known here.
  return suspends && !served ? slot._read() : slot._describe(Object.assign(new Entry(''), served))
}

/** `last` itself, brought up to date, unless a field that has been read has changed. */
export function viewOf(
  reader: Reader,
  slot: Slot | undefined,
  last: View | undefined,
  options: ReaderOptions<unknown> | undefined,
  isServed: boolean | undefined,
): View {
  const snapshot = !slot
    ? new QuerySnapshot(
        { ...inert(`${QUERY_METHODS} loadNext loadPrevious`, doNothing), watch: watchNothing },
        new Entry(''),
      )
    : isServed
      ? servedSnapshot(slot, reader._suspends)
      : slot._read()
  const hasValue = snapshot.updatedAt !== undefined
  const willLoad = isServed ? !hasValue && slot?._node._isServedEnabled : slot?._loadsWhenNeeded()
  if (last?._snapshot === snapshot && last._willLoad === willLoad && last._options === options) return last

  const { select, placeholder, keepPrevious } = options ?? {}
  const kept =
    keepPrevious && slot && last?._origin && last._origin._resets === last._resets ? last : undefined
  const source = hasValue ? snapshot.value : kept ? kept._source : placeholder
  const origin = hasValue ? slot?._node : kept?._origin
  const isShowing = !!origin || source !== undefined
  const fields: Fields = { ...snapshot, isPlaceholder: isShowing && !hasValue }
  if (willLoad) {
    fields.status = 'loading'
    fields.isFetching = true
    fields.error = undefined
  }
  fields.isLoading = fields.isFetching && !isShowing
  if (isShowing && (select || !hasValue)) {
    const isSame = last?._isShowing && last._source === source && last._options?.select === select
    fields.value = isSame ? last._fields.value : share(last?._fields.value, select ? select(source) : source)
  }

  const isUnchanged =
    last &&
    last._slot === slot &&
    (!reader._suspends || last._isShowing === isShowing) &&
    reader._names.every((name) => Object.is(fields[name], last._fields[name]))
  const view: View = {
    _slot: slot,
    // Nobody has read the fields that differ, so they change in place and a later first read gets the present.
    _fields: isUnchanged ? Object.assign(last._fields, fields) : fields,
    _result: isUnchanged ? last._result : new Proxy(fields, reader),
    _snapshot: snapshot,
    _willLoad: willLoad,
    _options: options,
    _isShowing: isShowing,
    _source: source,
    _origin: origin,
    _resets: origin?._resets,
  }
  return isUnchanged ? Object.assign(last, view) : view
}
