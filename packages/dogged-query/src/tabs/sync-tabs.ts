import type { FieldLink } from '../fields/field.js'
import { checkOptions, FUNCTION } from '../platform/check-options.js'
import { ignore, misuse } from '../platform/errors.js'
import type { FieldSelector } from '../store/field-selector.js'
import { whenFollowingLogout } from '../store/follow-logout.js'
import { ownerOf } from '../store/node.js'
import { runtimeOf, type Store } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import { openLink } from './link.js'
import { SyncedEntries, type SyncedEntry } from './sync-entries.js'
import { type Mark, SyncedMarks } from './sync-marks.js'
import { type SyncedRecord, SyncedRecords } from './sync-records.js'
import { Turns } from './take-turns.js'

/** The options of `syncTabs`. */
export interface SyncOptions {
  /** Tabs that use one name are kept in step, while their stores have the same `owner`. */
  name: string
  /** The queries to keep in step, with the records that they hold, by field or by name. Default: all. */
  fields?: readonly (string | FieldSelector<unknown>)[]
  /** Runs after the store's own `onLogout`, when this tab follows another tab's `resetQueries`. */
  onLogout?: () => unknown
}

/** Tabs on different releases may meet here, so these names are never shortened. */
type News =
  /** A new tab says `hello`. Each of the others gives its values and says `welcome`, and then it gives its own. */
  | { type: 'hello' | 'welcome' }
  | { type: 'changes'; marks: Mark[]; entries: SyncedEntry[]; records: SyncedRecord[] }

function readFields(fields: SyncOptions['fields']): (field: string) => boolean {
  if (fields === undefined) return () => true
  const names = fields?.map?.((one) => (ownerOf(one) as FieldLink | undefined)?._fieldName ?? one)
  if (names?.every((one) => typeof one === 'string')) return (field) => names.includes(field)
  throw misuse('the fields of syncTabs must be a list of fields or their names')
}

/**
 * Keeps the store's queries in step with those of other tabs: values, edits, invalidations and logouts reach them all,
 * and only one tab fetches a key. Returns the function that stops it. On a server it does nothing.
 */
export function syncTabs<State>(store: Store<State>, options: SyncOptions): () => void {
  const runtime = runtimeOf(store, 'the store given to syncTabs')
  const { name, fields, onLogout } = checkOptions(options, { onLogout: FUNCTION })
  if (typeof name !== 'string' || !name) throw misuse(`syncTabs needs a name, not ${JSON.stringify(name)}`)
  const isSynced = readFields(fields)
  const link = openLink<News>(runtime, `sync:${name}`, { _hear: hear, _introduce: introduce })
  if (!link) return ignore

  let onWelcome = ignore
  const postSoon = (): void => runtime._scheduler._defer(postChanges)
  const entries = new SyncedEntries(runtime, isSynced, postSoon)
  const marks = new SyncedMarks(runtime, isSynced, postSoon)
  const records = new SyncedRecords(runtime, isSynced, postSoon)
  const turns = new Turns(runtime, `dogged-query:tabs:sync:${name}`, isSynced)

  /** All that has changed since the store was last whole goes in one message, and so shows in one update. */
  function postChanges(): void {
    const changes = { marks: marks._takeNews(), entries: entries._takeNews(), records: records._takeNews() }
    if (Object.values(changes).some((some) => some.length)) link?._post({ type: 'changes', ...changes })
  }

  function giveAll(): void {
    entries._startOver()
    postChanges()
  }

  /** A tab that wakes has heard of any logout by the time that it is answered, and so gives its values only then. */
  function introduce(): void {
    onWelcome = giveAll
    link?._post({ type: 'hello' })
  }

  function hear(news: News): void {
    if (news.type === 'hello') {
      giveAll()
      link?._post({ type: 'welcome' })
    } else if (news.type === 'welcome') {
      onWelcome()
      onWelcome = ignore
      turns._noteGreeted()
    } else if (news.type === 'changes') {
      // A mark outdates a request in flight only if the entry's floor does not have it yet.
      for (const mark of news.marks) marks._hear(mark)
      for (const record of news.records) records._hear(record)
      for (const entry of news.entries) entries._hear(entry)
    }
  }

  function stop(): void {
    for (const stopOne of stops.splice(0)) stopOne()
  }

  const stops = [
    postChanges,
    link._close,
    entries._stop,
    () => marks._stop(),
    () => records._stop(),
    () => turns._stop(),
    whenFollowingLogout(runtime, () => onLogout?.()),
    runtime._events._on(DISPOSE, stop),
  ]
  return stop
}
