import { HttpError } from '../http/http-error.js'
import { checkOptions, checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import { encodeKey } from '../query/key.js'
import type { Loader } from '../query/loader.js'
import type { QueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import { retryLoop } from '../retry/loop.js'
import { Relay } from '../retry/relay.js'

export interface BatchOptions<Key, Value> {
  /** The key that an item of the reply answers. */
  keyOf: (item: Value) => Key
  /** Most keys in one request. Default 100. */
  maxSize?: number
  /** How long a request waits for more keys, in ms. Default 0, which still gathers those of one render. */
  wait?: number
}

export interface BatchContext<State> {
  /** The store as it was when the first key's run began. */
  state: State
  /** Aborts when no key wants the reply any more, or the attempt times out. */
  signal: AbortSignal
}

export interface BatchLoader extends Loader {
  /** For the devtools: the request that each run has joined. */
  readonly _relays: WeakMap<Run, Relay>
}

interface Batch {
  readonly _relay: Relay
  /** The items by encoded key. */
  readonly _found: Promise<Map<string, unknown>>
}

/**
 * A family's fetcher that asks for many keys in one request. They retry together, and one that the reply lacks fails
 * alone, as a 404. Give it to `queryFamily` as it is: called by another function, it asks for one key at a time.
 */
export function batched<Key, Value, State = RegisteredState>(
  fetchMany: (keys: Key[], context: BatchContext<State>) => readonly Value[] | PromiseLike<readonly Value[]>,
  options: BatchOptions<Key, NoInfer<Value>>,
): (key: Key, context: BatchContext<State>) => Promise<Value> {
  const { keyOf, maxSize = 100, wait = 0 } = checkOptions(options, { maxSize: NUMBER, wait: NUMBER })
  checkValue('fetchMany', fetchMany, FUNCTION)
  checkValue('keyOf', keyOf, FUNCTION)
  if (maxSize < 1) throw misuse(`maxSize must be 1 or more, not ${maxSize}`)
  /** Each node's batch that has not been sent. */
  const gathering = new WeakMap<QueryNode, Batch>()

  const index = (items: unknown, field: string): Map<string, unknown> => {
    if (!Array.isArray(items)) throw misuse(`the fetchMany of "${field}" must give an array`)
    return new Map(
      items.flatMap((item) =>
        item !== null && item !== undefined ? [[encodeKey(keyOf(item), field), item]] : [],
      ),
    )
  }

  const find = (found: Map<string, unknown>, key: unknown, field: string): Value => {
    const id = encodeKey(key, field)
    if (found.has(id)) return found.get(id) as Value
    throw new HttpError({ status: 404, statusText: `"${field}" has no ${id}`, headers: new Headers() })
  }

  const send = async (node: QueryNode, relay: Relay): Promise<Map<string, unknown>> => {
    await relay._sleep(wait)
    if (gathering.get(node)?._relay === relay) gathering.delete(node)
    const ask = (getSignal: () => AbortSignal): unknown => {
      // A change of dependencies outdates a node's runs together, so those that are left have one key of them.
      const runs = ([...relay._members] as Run[]).filter((run) => run._isCurrent())
      for (const run of runs) run._noteSent()
      const keys = runs.map((run) => run._handle._key as Key)
      return fetchMany(keys, { state: runs[0]?._state as State, signal: getSignal() })
    }
    return index(await retryLoop(relay, node._options, ask, node._dependencies._gate), node._name)
  }

  const join = (run: Run): Batch => {
    const { _node: node } = run
    const open = gathering.get(node)
    if (open?._relay._isCurrent() && open._relay._members.size + 1 <= maxSize) {
      open._relay._add(run)
      return open
    }
    const relay = new Relay({}, run._reason, [run])
    const batch = { _relay: relay, _found: send(node, relay) }
    gathering.set(node, batch)
    return batch
  }

  const loader: BatchLoader = {
    _policy: {},
    _relays: new WeakMap(),
    async _load(run) {
      const { _relay: relay, _found: found } = join(run)
      loader._relays.set(run, relay)
      await run._waitFor((end) => {
        found.then(() => end(), end)
        return { _skip: () => relay._skipWait(), _cancel: (reason) => relay._remove(run, reason) }
      })
      run._throwIfOutdated()
      return { _value: find(await found, run._handle._key, run._node._name), _began: run._sentAt }
    },
  }

  const fetchOne = async (key: Key, context: BatchContext<State>): Promise<Value> =>
    find(index(await fetchMany([key], context), 'batched'), key, 'batched')
  return Object.assign(fetchOne, { _loader: loader })
}
