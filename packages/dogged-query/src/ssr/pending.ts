import { ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { Entry } from '../query/entry.js'
import { fingerprintOf } from '../query/fingerprint.js'
import type { Reply } from '../query/loader.js'
import type { QueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import type { Runtime } from '../store/runtime.js'
import { readSavedForm, savedForm } from '../store/saved-form.js'
import { admitsHandOver } from '../store/session.js'
import { RESET, TASK } from '../store/topics.js'
import { type HandedEntry, inboxOf } from './inbox.js'

/** A load that was running on the server. */
export interface PendingEntry {
  /** The encoded key. */
  key: string
  /** When it was handed over, in epoch ms. */
  since: number
  /** Gives nothing if the load failed: its error stays on the server. */
  promise: PromiseLike<HandedEntry | undefined>
}

export function toHanded(entry: Entry): HandedEntry | undefined {
  const saved = entry._toSaved()
  const inputs = fingerprintOf(entry._base?._inputs)
  return saved && inputs !== undefined ? { ...saved, inputs } : saved
}

/** The node's running loads. Each goes on until it ends, though its readers leave. */
export function handOverLoads(node: QueryNode): PendingEntry[] {
  return [...node._handlesOf()].flatMap((handle) => {
    const run = !handle._isQuiet() && handle._run
    if (!run) return []
    const promise = handle._readUntil(run._promise).then(() => toHanded(handle._entry), ignore)
    return { key: handle._entry._key, since: Date.now(), promise: promise as PendingEntry['promise'] }
  })
}

interface Adoptions {
  readonly _seen: WeakSet<object>
  /** By field and key, for as long as runs are to wait for it. Each says whether it has brought a value. */
  readonly _open: Map<string, Promise<boolean>>
}

/** Has a run wait for the server's load, as long as it would for a reply. Gives nothing if that is too long. */
async function waitForServer(run: Run, load: Promise<boolean>): Promise<boolean | undefined> {
  let hasValue: boolean | undefined
  run._throwIfOutdated()
  await run._waitFor((end) => {
    const cancel = startTimer(end, run._node._options.timeout ?? Infinity)
    load.then((outcome) => {
      hasValue = outcome
      cancel()
      end()
    })
    return { _cancel: cancel }
  })
  run._throwIfOutdated()
  return hasValue
}

function followRuns(runtime: Runtime): Adoptions {
  const open = new Map<string, Promise<boolean>>()
  runtime._events._on(RESET, () => open.clear())
  runtime._events._on(TASK, (task, milestone) => {
    if (milestone !== 'start' || task._kind !== 'query' || task._reason === 'user') return
    const run = task as Run
    const id = `${run._node._name}\n${run._handle._entry._key}`
    const load = open.get(id)
    // A live value that has begun to come has no use for the server's.
    if (!load || run._handle._isQuiet()) return
    run._wrapLoad(async (next): Promise<Reply> => {
      const hasValue = await waitForServer(run, load)
      if (open.get(id) === load) open.delete(id)
      // The run is not to fetch what has just come, however short its `staleTime`.
      return hasValue && !run._handle._entry._isStale ? { _store: ignore } : next()
    })
  })
  return { _seen: new WeakSet(), _open: open }
}

export function adoptLoads(runtime: Runtime, name: string, pending: PendingEntry[], owner?: string): void {
  const { _seen: seen, _open: open } = runtime._feature('adoptions', followRuns)
  for (const { key, since = 0, promise } of pending.filter(Boolean)) {
    if (typeof promise?.then !== 'function' || seen.has(promise)) continue
    seen.add(promise)
    // Its value will be dated by its arrival, though it was asked for by whoever was signed in before.
    if (inboxOf(runtime)._mayPredateLogout(since)) continue
    const id = `${name}\n${key}`
    const resetAt = runtime._resetAt
    const adoptedAt = runtime._isServer && !runtime._clock._isRunning ? Infinity : runtime._clock._tick()
    const arrive = (loaded?: HandedEntry): boolean => {
      const [handed] = readSavedForm(savedForm([loaded as HandedEntry])) ?? []
      if (open.get(id) === load) open.delete(id)
      if (!handed || resetAt !== runtime._resetAt || !admitsHandOver(runtime, owner)) return false
      inboxOf(runtime)._deliver(name, handed, adoptedAt)
      runtime._flush()
      return handed.key === key
    }
    const load = Promise.resolve(promise).then(arrive, () => arrive())
    open.set(id, load)
  }
}
