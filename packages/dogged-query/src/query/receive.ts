import type { Ledger } from '../ledger/ledger.js'
import type { Reading } from '../ledger/reading.js'
import type { StoreNode } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { BIND, RESET } from '../store/topics.js'
import type { Entry } from './entry.js'
import { isQueryNode } from './query-node.js'
import { STALE_UNBOUND } from './topics.js'

/** What has come for one key of a field that is not bound yet. */
interface Waiting {
  readonly _known: Ledger
  readonly _onEntry: ((entry: Entry) => void) | undefined
}

function copy(known: Ledger, to: Ledger, take: (reading: Reading) => void): void {
  to._raise(known._floor)
  for (const write of known._done) to._noteDone(write)
  for (const reading of new Set([known._base, known._best])) if (reading) take(reading)
}

function deliver(node: StoreNode, key: string, { _known: known, _onEntry: onEntry }: Waiting): void {
  if (!isQueryNode(node)) return
  node._receive(key, (entry) => {
    onEntry?.(entry)
    copy(known, entry, (reading) => entry._take(reading))
    if (!known._best) entry._publish('stale')
  })
}

/** By field and key. */
function keepUntilBound(runtime: Runtime): Map<string, Map<string, Waiting>> {
  const waiting = new Map<string, Map<string, Waiting>>()
  runtime._events._on(RESET, () => waiting.clear())
  runtime._events._on(BIND, (node) => {
    for (const [key, one] of waiting.get(node._name) ?? []) deliver(node, key, one)
    waiting.delete(node._name)
  })
  runtime._events._on(STALE_UNBOUND, (picks, at) => {
    const picked = [...waiting].flatMap(([name, byKey]) => [...byKey].filter(([key]) => picks(name, key)))
    for (const [, one] of picked) one._known._raise(at)
  })
  return waiting
}

/** Drops all that has been read, also for the fields that are not bound yet. Pending writes stay. */
export function forgetValues(runtime: Runtime): void {
  runtime._feature('unbound', keepUntilBound).clear()
  for (const node of runtime._nodes.values()) if (isQueryNode(node)) node._forget()
  runtime._flush()
}

/** Adds all that `known` knows to an entry, now or when its field is bound. `onEntry` is called just before. */
export function receive(
  runtime: Runtime,
  name: string,
  key: string,
  known: Ledger,
  onEntry?: (entry: Entry) => void,
): void {
  const node = runtime._nodes.get(name)
  if (node) {
    deliver(node, key, { _known: known, _onEntry: onEntry })
    return
  }
  const waiting = runtime._feature('unbound', keepUntilBound)
  const byKey = waiting.get(name) ?? new Map<string, Waiting>()
  const earlier = byKey.get(key)
  if (earlier) {
    copy(known, earlier._known, (reading) => earlier._known._merge(reading))
    earlier._known._settle()
  }
  byKey.set(key, { _known: earlier?._known ?? known, _onEntry: onEntry ?? earlier?._onEntry })
  waiting.set(name, byKey)
}
