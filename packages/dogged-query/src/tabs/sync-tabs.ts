import type { Call } from '../effect/call.js'
import { type EffectNode, SETTLE } from '../effect/effect-node.js'
import type { FieldLink } from '../fields/field.js'
import { checkOptions, FUNCTION } from '../platform/check-options.js'
import { guarded, ignore, misuse } from '../platform/errors.js'
import { tabLocks } from '../platform/host.js'
import type { Entry } from '../query/entry.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import { STALE, WRITE } from '../query/topics.js'
import type { HeldRecord } from '../records/record.js'
import type { RecordsNode } from '../records/records-node.js'
import { RECORD } from '../records/topics.js'
import type { FieldSelector } from '../store/field-selector.js'
import { ownerOf, type StoreNode } from '../store/node.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { DISPOSE, FOLLOWED, RESET, TASK } from '../store/topics.js'
import { Unclaimed } from '../store/unclaimed.js'
import { Outgoing } from './outgoing.js'
import { describeChange, describeDoubt, type SyncedRecord, SyncedRecords } from './sync-records.js'
import { type SyncedValue, SyncedValues, upstreamFirst } from './sync-values.js'
import { Turns } from './take-turns.js'

export interface SyncOptions {
  /** Tabs that use one name are kept in step. If tabs can be signed in as different users, put the user's id in it. */
  name: string
  /** The queries to keep in step, with the records that they hold, by field or by name. Default: all. */
  fields?: readonly (string | FieldSelector<unknown>)[]
  /** Another tab has called `resetQueries`, and so has this one. Clear your plain fields here. */
  onLogout?: () => unknown
}

/** Tabs on different releases may meet here, so these names are never shortened. */
type News =
  /** A new tab says `hello`. Each of the others gives it its values, and then says `welcome`. */
  | { type: 'hello' | 'welcome' | 'logout' }
  | SyncedValue
  | ({ type: 'record'; field: string } & SyncedRecord)
  /** For a query, `id` picks the keys that end with it. For an effect, the queries that list it are stale. */
  | { type: 'stale'; field: string; at: number; id?: string | undefined }

/** `since` is when the sender's session began: its latest logout, or else its start. */
type Message = News & { since: number }

/** Every tab has these values, or works them out, for itself. */
const OWN_SOURCES = ['seed', 'storage', 'travel', 'record']

/**
 * Keeps the store's queries in step with those of other tabs: values, edits, invalidations and logouts reach them all,
 * and only one tab fetches a key. Returns the function that stops it. On a server it does nothing.
 */
export function syncTabs<State>(store: Store<State>, options: SyncOptions): () => void {
  const runtime = runtimeOf(store, 'the store given to syncTabs')
  const { name, fields, onLogout } = checkOptions(options, { onLogout: FUNCTION })
  const names = fields?.map?.((one) => (ownerOf(one) as FieldLink | undefined)?._fieldName ?? one)
  if (typeof name !== 'string' || !name) throw misuse(`syncTabs needs a name, not ${JSON.stringify(name)}`)
  if (fields !== undefined && !names?.every((one) => typeof one === 'string')) {
    throw misuse('the fields of syncTabs must be a list of fields or their names')
  }
  // React Native has no other tabs, and no channel.
  if (runtime._isServer || runtime._isDisposed || !globalThis.BroadcastChannel) return ignore

  const { _events: events, _scheduler: scheduler, _clock: clock } = runtime
  const channelName = `dogged-query:sync:${name}`
  const channel = new BroadcastChannel(channelName)
  const locks = tabLocks()
  const turns = locks && new Turns(locks, channelName)
  const values = new SyncedValues()
  const records = new SyncedRecords()
  const unclaimed = runtime._feature('tabs', () => new Unclaimed(runtime))
  const outgoing = new Outgoing<News>(scheduler, (news) =>
    guarded(() => channel.postMessage({ ...news, since })),
  )
  let since = clock._tick()
  let loggedOutAt = 0
  let recordChanges = 0
  /** The kind of message that is being taken in. What it causes is not posted back. */
  let receiving: News['type'] | undefined
  let isFollowingLogout = false
  let isStopped = false

  const isSynced = (node: StoreNode): boolean => !names || names.includes(node._name)
  const syncedQueries = (): QueryNode[] => [...runtime._nodes.values()].filter(isQueryNode).filter(isSynced)

  const postValue = (entry: Entry): void => outgoing._add(() => values._describe(entry), entry)
  const postStale = (node: StoreNode, at: number, id?: string): unknown =>
    receiving || outgoing._add(() => ({ type: 'stale', field: node._name, at, id }))
  const postRecord = ({ _node: kind, _holders: holders }: HeldRecord, describe: () => SyncedRecord): void => {
    recordChanges++
    // One that nothing holds here may be in a synced query of another tab.
    const isShared = !holders.size || isSynced(kind) || [...holders].some((entry) => isSynced(entry._node))
    if (isShared && receiving !== 'record')
      outgoing._add(() => ({ type: 'record', field: kind._name, ...describe() }))
  }
  const greet = (type: 'hello' | 'welcome'): void => {
    for (const node of upstreamFirst(syncedQueries()))
      for (const entry of node._cache._all()) entry._isStale || postValue(entry)
    outgoing._add(() => ({ type }))
  }

  const receive = (type: News['type'], take: () => void): void => {
    const outer = receiving
    receiving = type
    guarded(take)
    receiving = outer
  }

  const takeStale = (node: StoreNode, at: number, id: string | undefined): void => {
    clock._tick(at)
    if (!isQueryNode(node)) {
      // Each of these is posted in its turn, for a tab that has bound neither.
      receiving = undefined
      for (const query of syncedQueries())
        if (query._dependencies._effects.has(node as EffectNode)) query._invalidate(at)
    } else if (!id) node._invalidate(at)
    else for (const entry of node._cache._all()) if (entry._key.endsWith(id)) entry._invalidate(at)
  }

  const hear = (message: Message): void => {
    if (isStopped) return
    if (message.type === 'hello') greet('welcome')
    // The sender had not heard of the logout yet.
    else if (message.since < loggedOutAt) return
    // A tab that opened just after it may have read a slow storage before that was emptied.
    else if (message.type === 'value' && message.began < Math.floor(loggedOutAt)) return
    else if (message.type === 'welcome') {
      since = Math.max(since, message.since)
      turns?._noteGreeted()
    } else if (message.type === 'logout') {
      if (message.since > loggedOutAt) runtime._reset('tab', message.since)
    } else if ('field' in message) {
      if (message.type === 'record') recordChanges++
      const changesBefore = recordChanges
      const hasToWait = !runtime._nodes.has(message.field)
      const take = (node: StoreNode): void => {
        if (isStopped || (isQueryNode(node) && !isSynced(node))) return
        if (message.type === 'stale') takeStale(node, message.at, message.id)
        else if (message.type === 'record' && node._kind === 'records')
          records._take(node as RecordsNode, message)
        else if (message.type === 'value' && isQueryNode(node)) {
          // While it waited for its field, a record in it may have changed and been forgotten.
          const isStale = message.isStale || (recordChanges > changesBefore && !!node._options.holds)
          // What it does to the records here is no news to pass on.
          if (isStale || message.recordsAsOf) receiving = 'record'
          values._take(node, { ...message, isStale })
          // A tab that has opened meanwhile was not given it. Word that it is stale may be waiting behind it.
          const taken = hasToWait && node._cache._find(message.entry.key)
          if (taken) outgoing._add(() => (taken._isStale ? undefined : values._describe(taken)), taken)
        }
      }
      const subject = message.type === 'value' ? message.entry.key : `${message.type} ${message.id}`
      const rank = message.type === 'value' ? message.version[0] : message.at
      unclaimed._whenBound(message.field, subject, (node) => receive(message.type, () => take(node)), rank)
    }
    runtime._flush()
  }

  const followCall = (call: Call): void => {
    if (call._isCurrent()) return
    scheduler._defer(() => receive('value', () => values._takeHeld()))
    const { _succeededAt: at } = call
    if (!at) return
    const isStored = !!call._node._options.outbox
    if (isStored) records._noteEnded(call)
    // Where its change is still a layer, only the server can give that to a tab that never had the call.
    for (const target of call._targets as Set<Entry | HeldRecord>) {
      if (!target._layers.length) continue
      if ('_holders' in target) postRecord(target, () => describeDoubt(target, call))
      else if (!isStored && isSynced(target._node)) postStale(target._node, at, target._key)
    }
  }

  const stop = (): void => {
    if (isStopped) return
    isStopped = true
    outgoing._close()
    for (const stopListening of stops) stopListening()
    turns?._close()
    channel.close()
  }

  const stops = [
    events._on(WRITE, (value, entry, origin) => {
      if (!receiving && isSynced(entry._node) && !OWN_SOURCES.includes(origin._source)) {
        if (values._noteWrite(entry, origin)) postValue(entry)
      }
      return value
    }),
    events._on(RECORD, (record, was, at, write) => {
      // One that a reply has only just brought travels with that reply.
      if (!was && !write && record._fields) return
      postRecord(record, describeChange(record, was, at, write))
    }),
    events._on(STALE, (node, at, id) => isSynced(node) && postStale(node, at, id)),
    events._on(SETTLE, postStale),
    events._on(TASK, (task, milestone) => {
      const run = task as Run
      if (task._kind === 'effect') followCall(task as Call)
      else if (milestone === 'start') {
        if (!turns || run._reason === 'user' || run._policy._isHeldOpen || !isSynced(run._node)) return
        run._wrapLoad((next) => (isStopped ? next() : turns._await(run).then(next)))
      } else if (!run._isCurrent() || run._progress._phase !== 'loading') {
        // After its value has been posted.
        scheduler._defer(() => turns?._end(run))
      }
    }),
    // `onLogout` may call `resetQueries` itself, which is not to log the next user out.
    events._on(FOLLOWED, (at) => (isFollowingLogout ? loggedOutAt : at)),
    events._on(RESET, (cause) => {
      values._noteReset(clock._tick())
      outgoing._clear()
      if (cause === 'initial' || (isFollowingLogout && runtime._resetAt === loggedOutAt)) return
      since = loggedOutAt = runtime._resetAt
      if (cause === 'app') return outgoing._addUrgent({ type: 'logout' })
      scheduler._defer(async () => {
        isFollowingLogout = true
        try {
          await onLogout?.()
        } finally {
          isFollowingLogout = false
        }
      })
    }),
    events._on(DISPOSE, stop),
  ]
  channel.onmessage = ({ data }) => {
    // An outbox may be about to show a call whose change is in this message.
    const held = data?.type !== 'logout' && runtime._beforeWrite._wait()
    guarded(() => (held ? held.then(() => hear(data)) : hear(data)))
  }
  greet('hello')
  return stop
}
