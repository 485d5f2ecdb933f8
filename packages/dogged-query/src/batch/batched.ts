import type { HttpError } from '../http/http-error.js'
import { checkOptions, checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import type { Loader } from '../query/loader.js'
import type { QueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import { retryLoop } from '../retry/loop.js'
import { Relay } from '../retry/relay.js'
import { Answers } from './answers.js'

export interface BatchOptions<Key, Value> {
  /** The key that an item of the reply answers. */
  keyOf: (item: Value) => Key
  /** Most keys in one request. Default 100. */
  maxSize?: number
  /** How long a request waits for more keys, in ms. Default 0, which still gathers those of one render. */
  wait?: number
}

export interface BatchContext<State> {
  /** The store at this attempt, as the first key's own fetcher would get it. */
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
  readonly _found: Promise<Answers>
}

/** `HttpError` is named so that inference leaves it out of `Value`. */
type Items<Value> = readonly (Value | Error | HttpError)[]

/**
 * A family's fetcher that asks for many keys in one request. They retry together. A key that the reply lacks fails
 * alone, as a 404, and so does one that it answers with an `Error`, with that error.
 * Give it to `queryFamily` as it is: called by another function, it asks for one key at a time.
 */
export function batched<Key, Value, State = RegisteredState>(
  fetchMany: (keys: Key[], context: BatchContext<State>) => Items<Value> | PromiseLike<Items<Value>>,
  options: BatchOptions<Key, NoInfer<Value>>,
): (key: Key, context: BatchContext<State>) => Promise<Value> {
  const { keyOf, maxSize = 100, wait = 0 } = checkOptions(options, { maxSize: NUMBER, wait: NUMBER })
  checkValue('fetchMany', fetchMany, FUNCTION)
  checkValue('keyOf', keyOf, FUNCTION)
  if (maxSize < 1) throw misuse(`maxSize must be 1 or more, not ${maxSize}`)
  /** Each node's batch that has not been sent. */
  const gathering = new WeakMap<QueryNode, Batch>()

  const send = async (node: QueryNode, relay: Relay): Promise<Answers> => {
    await relay._sleep(wait)
    if (gathering.get(node)?._relay === relay) gathering.delete(node)
    let keys: Key[] = []
    const ask = (getSignal: () => AbortSignal): unknown => {
      // A change of dependencies outdates a node's runs together, so those that are left have one key of them.
      const runs = ([...relay._members] as Run[]).filter((run) => run._isCurrent())
      for (const run of runs) run._noteSent()
      keys = runs.map((run) => run._handle._key as Key)
      return fetchMany([...keys], { state: runs[0]?._stateForAttempt() as State, signal: getSignal() })
    }
    const items = await retryLoop(relay, node._options, ask, node._dependencies._gate)
    return new Answers(node._name, keys, items, keyOf)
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
      return { _value: (await found)._valueOf(run._handle._key), _began: run._sentAt }
    },
  }

  const fetchOne = async (key: Key, context: BatchContext<State>): Promise<Value> =>
    new Answers('batched', [key], await fetchMany([key], context), keyOf)._valueOf(key) as Value
  return Object.assign(fetchOne, { _loader: loader })
}
