import { ignore } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import { isQueryNode } from '../query/query-node.js'
import type { Runtime } from '../store/runtime.js'

/** Resolves once no query that went stale at `at` or later is still loading a value from after that. */
export async function refetchesSince(runtime: Runtime, at: number): Promise<void> {
  const isBehind = (handle: QueryHandle): unknown =>
    handle._run && !handle._isQuiet() && handle._entry._staleAt >= at && handle._entry._began < at
  for (;;) {
    runtime._flush()
    const handles = [...runtime._nodes.values()].filter(isQueryNode).flatMap((node) => [...node._handlesOf()])
    const runs = handles.filter(isBehind).map((handle) => handle._run?._promise.catch(ignore))
    if (!runs.length) return
    await Promise.all(runs)
  }
}
