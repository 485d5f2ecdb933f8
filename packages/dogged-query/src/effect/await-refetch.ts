import { NEVER } from '../ledger/reading.js'
import type { QueryHandle } from '../query/handle.js'
import { isQueryNode } from '../query/query-node.js'
import type { Runtime } from '../store/runtime.js'

function nextChangeOf(handle: QueryHandle): Promise<void> {
  return new Promise((resolve) => {
    const observer = {
      _onChange(): void {
        handle._unobserve(observer)
        resolve()
      },
    }
    handle._observe(observer)
  })
}

/** Resolves once the queries that have just gone stale as of `at`, and those that follow from them, have loaded. */
export async function refetchesSince(runtime: Runtime, at: number): Promise<void> {
  const isBehind = ({ _run: run, _entry: entry, _loader: loader }: QueryHandle): boolean => {
    if (!run || loader._isQuiet?.()) return false
    return !entry._goesWithUpstream() || (entry._floor >= at && (entry._best?._from ?? NEVER) < at)
  }
  const allBehind = (): QueryHandle[] =>
    [...runtime._nodes.values()]
      .filter(isQueryNode)
      .flatMap((node) => [...node._handlesOf()].filter(isBehind))
  const awaited = new Set<QueryHandle>()
  // What has gone stale since for some other reason is not this call's to wait for.
  const followsFromAwaited = (handle: QueryHandle): boolean =>
    handle._node._dependencies._upstream.some((above) => awaited.has(above))

  const wentStale = (handle: QueryHandle): boolean => handle._entry._floor >= at

  for (
    let behind = allBehind().filter(wentStale);
    behind.length;
    behind = allBehind().filter(followsFromAwaited)
  ) {
    for (const handle of behind) {
      awaited.add(handle)
      while (isBehind(handle)) await nextChangeOf(handle)
    }
    runtime._flush()
  }
}
