import { ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { QueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import type { Runtime } from '../store/runtime.js'
import { readSavedForm, type SavedEntry, savedForm } from '../store/saved-form.js'
import { RESET, TASK } from '../store/topics.js'
import { inboxOf } from './inbox.js'

/** A load that was running on the server. */
export interface PendingEntry {
  /** The encoded key. */
  key: string
  /** When it was handed over, in epoch ms. */
  since: number
  /** Gives nothing if the load failed: its error stays on the server. */
  promise: PromiseLike<SavedEntry | undefined>
}

/** The node's running loads. Each goes on until it ends, though its readers leave. */
export function handOverLoads(node: QueryNode): PendingEntry[] {
  return [...node._handlesOf()].flatMap((handle) => {
    const run = !handle._isQuiet() && handle._run
    if (!run) return []
    const promise = handle._readUntil(run._promise).then(() => handle._entry._toSaved(), ignore)
    return { key: handle._entry._key, since: Date.now(), promise: promise as PendingEntry['promise'] }
  })
}

interface Adoptions {
  readonly _seen: WeakSet<object>
  /** By field and key, until it has settled. */
  readonly _open: Map<string, Promise<void>>
}

/** Has a run wait for the server's, as long as it would for a reply. If that brings a value, the run ends with it. */
function waitForServer(run: Run, load: Promise<void>): Promise<void> {
  run._throwIfOutdated()
  return run._waitFor((end) => {
    const cancel = startTimer(end, run._node._options.timeout ?? Infinity)
    load.then(cancel).then(end)
    return { _cancel: cancel }
  })
}

function followRuns(runtime: Runtime): Adoptions {
  const open = new Map<string, Promise<void>>()
  runtime._events._on(RESET, () => open.clear())
  runtime._events._on(TASK, (task, milestone) => {
    if (milestone !== 'start' || task._kind !== 'query' || task._reason === 'user') return
    const run = task as Run
    const load = open.get(`${run._node._name}\n${run._handle._entry._key}`)
    // A live value that has begun to come has no use for the server's.
    if (load && !run._handle._isQuiet()) run._wrapLoad((next) => waitForServer(run, load).then(next))
  })
  return { _seen: new WeakSet(), _open: open }
}

export function adoptLoads(runtime: Runtime, name: string, pending: PendingEntry[]): void {
  const { _seen: seen, _open: open } = runtime._feature('adoptions', followRuns)
  for (const { key, since = 0, promise } of pending.filter(Boolean)) {
    if (typeof promise?.then !== 'function' || seen.has(promise)) continue
    seen.add(promise)
    // Its value will be dated by its arrival, though it was asked for by whoever was signed in before.
    if (inboxOf(runtime)._mayPredateLogout(since)) continue
    const id = `${name}\n${key}`
    const resetAt = runtime._resetAt
    const adoptedAt = runtime._stampIdly()
    const arrive = (loaded?: SavedEntry): void => {
      const [saved] = readSavedForm(savedForm([loaded as SavedEntry])) ?? []
      if (open.get(id) === load) open.delete(id)
      if (!saved || resetAt !== runtime._resetAt) return
      const handle = (runtime._nodes.get(name) as QueryNode | undefined)?._cache?._find(saved.key)?._handle
      const value = handle?._run ? handle._run._withEdits(saved.value, 0) : saved.value
      inboxOf(runtime)._deliver(name, { ...saved, value }, adoptedAt)
      // The run that waited is not to fetch what has just come, however short its `staleTime`.
      handle?._settleWithoutFetching()
      runtime._flush()
    }
    const load = Promise.resolve(promise).then(arrive, () => arrive())
    open.set(id, load)
  }
}
