import { type EffectNode, SETTLE } from '../effect/effect-node.js'
import { fieldLinkOf } from '../fields/field.js'
import { checkOptions, FUNCTION } from '../platform/check-options.js'
import { guarded, ignore, misuse } from '../platform/errors.js'
import { tabLocks } from '../platform/host.js'
import type { Entry } from '../query/entry.js'
import { isQueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import { STALE, WRITE } from '../query/topics.js'
import type { FieldSelector } from '../store/field-selector.js'
import type { StoreNode } from '../store/node.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { DISPOSE, RESET, TASK } from '../store/topics.js'
import { Unclaimed } from '../store/unclaimed.js'
import { type SyncedValue, SyncedValues } from './sync-values.js'
import { Turns } from './take-turns.js'

export interface SyncOptions {
  /** Tabs that use one name are kept in step. If tabs can be signed in as different users, put the user's id in it. */
  name: string
  /** The queries to keep in step, by field or by name. Default: all. */
  fields?: readonly (string | FieldSelector<unknown>)[]
  /** Another tab has called `resetQueries`, and so has this one. Clear your plain fields here. */
  onLogout?: () => unknown
}

/** Tabs on different releases may meet here, so these names are never shortened. */
type News =
  | { type: 'hello' }
  | { type: 'value'; synced: SyncedValue }
  /** For a query, `id` picks one key of a family. For an effect, the queries that list it are stale. */
  | { type: 'stale'; field: string; at: number; id?: string | undefined }
  | { type: 'logout' }

/** `since` is when the sender's session began: its latest logout, or else its start. */
type Message = News & { since: number }

function markStale(node: StoreNode, at: number, id: string | undefined): void {
  node._runtime._clock._tick(at)
  if (!id || !isQueryNode(node)) (node as EffectNode)._invalidate(at)
  else for (const entry of node._cache._all()) if (entry._key.endsWith(id)) entry._invalidate(at)
}

/**
 * Keeps the store's queries in step with those of other tabs: values, edits, invalidations and logouts reach them all,
 * and only one tab fetches a key. Returns the function that stops it. On a server it does nothing.
 */
export function syncTabs<State>(store: Store<State>, options: SyncOptions): () => void {
  const runtime = runtimeOf(store, 'the store given to syncTabs')
  const { name, fields, onLogout } = checkOptions(options, { onLogout: FUNCTION })
  const names = Array.isArray(fields) ? fields.map((one) => fieldLinkOf(one)?._fieldName ?? one) : fields
  if (typeof name !== 'string' || !name) throw misuse(`syncTabs needs a name, not ${JSON.stringify(name)}`)
  if (names !== undefined && !(Array.isArray(names) && names.every((one) => typeof one === 'string'))) {
    throw misuse('the fields of syncTabs must be a list of fields or their names')
  }
  // React Native has no other tabs, and no channel.
  if (runtime._isServer || runtime._isDisposed || !globalThis.BroadcastChannel) return ignore

  const { _events: events, _scheduler: scheduler } = runtime
  const channelName = `dogged-query:sync:${name}`
  const channel = new BroadcastChannel(channelName)
  const locks = tabLocks()
  const turns = locks && new Turns(locks)
  const values = new SyncedValues()
  const unclaimed = runtime._feature('tabs', () => new Unclaimed(runtime))
  const unposted = new Set<Entry>()
  let since = runtime._clock._tick()
  let loggedOutAt = 0
  /** What another tab has caused is not posted back. */
  let isReceiving = false
  let isFollowingLogout = false
  let isStopped = false

  const isSynced = (node: StoreNode): boolean => !names || !isQueryNode(node) || names.includes(node._name)
  const post = (news: News): unknown => isStopped || guarded(() => channel.postMessage({ ...news, since }))
  const postValues = (): void => {
    const all = [...unposted].flatMap((entry) => values._describe(entry))
    unposted.clear()
    for (const synced of all) post({ type: 'value', synced })
  }
  const postStale = (node: StoreNode, at: number, id?: string): void => {
    if (isReceiving || !isSynced(node)) return
    // In the order that they happened.
    postValues()
    post({ type: 'stale', field: node._name, at, id })
  }
  const receive = (take: () => void): void => {
    const wasReceiving = isReceiving
    isReceiving = true
    guarded(take)
    isReceiving = wasReceiving
  }
  const receiveFor = (field: string, id: string, take: (node: StoreNode) => unknown): void =>
    unclaimed._whenBound(field, id, (node) => isSynced(node) && receive(() => take(node)))

  const followLogout = async (at: number): Promise<void> => {
    isFollowingLogout = true
    runtime._reset('tab', at)
    // It may call `resetQueries` itself, which is not to log the first tab out again.
    await Promise.resolve(guarded(() => onLogout?.())).catch(ignore)
    isFollowingLogout = false
  }

  const hear = (message: Message): void => {
    // The sender had not heard of the logout yet.
    if (message.since < loggedOutAt) return
    if (message.type === 'logout' && message.since > runtime._resetAt) followLogout(message.since)
    else if (message.type === 'hello') {
      for (const node of [...runtime._nodes.values()].filter(isQueryNode).filter(isSynced)) {
        for (const entry of node._cache._all()) if (!entry._isStale) unposted.add(entry)
      }
      postValues()
    } else if (message.type === 'stale') {
      receiveFor(message.field, `stale ${message.id}`, (node) => markStale(node, message.at, message.id))
    } else if (message.type === 'value') {
      const { synced } = message
      receiveFor(synced.field, synced.entry.key, (node) => isQueryNode(node) && values._take(node, synced))
    }
    runtime._flush()
  }

  const stop = (): void => {
    if (isStopped) return
    postValues()
    isStopped = true
    for (const stopListening of stops) stopListening()
    turns?._close()
    channel.close()
  }

  const stops = [
    events._on(WRITE, (value, entry, origin) => {
      if (isReceiving || !isSynced(entry._node) || ['seed', 'storage', 'travel'].includes(origin._source))
        return value
      values._noteWrite(entry, origin)
      unposted.add(entry)
      scheduler._defer(postValues)
      return value
    }),
    events._on(STALE, postStale),
    events._on(SETTLE, postStale),
    events._on(TASK, (task, milestone) => {
      const run = task as Run
      if (task._kind === 'effect') {
        if (!task._isCurrent()) scheduler._defer(() => receive(() => values._takeHeld()))
      } else if (milestone === 'start') {
        if (!turns || run._reason === 'user' || run._policy._isHeldOpen || !isSynced(run._node)) return
        const lock = `${channelName}\n${run._node._name}\n${run._handle._entry._key}`
        run._wrapLoad((next) => turns._await(run, lock).then(next))
      } else if (!run._isCurrent() || run._progress._phase !== 'loading') {
        postValues()
        turns?._end(run)
      }
    }),
    events._on(RESET, (cause) => {
      values._dropHeld()
      if (cause === 'initial' || (cause === 'app' && isFollowingLogout)) return
      since = loggedOutAt = runtime._resetAt
      if (cause === 'app') post({ type: 'logout' })
    }),
    events._on(DISPOSE, stop),
  ]
  channel.onmessage = ({ data }) => hear(data)
  post({ type: 'hello' })
  return stop
}
