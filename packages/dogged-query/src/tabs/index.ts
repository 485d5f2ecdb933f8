import type { Share } from '../live/live.js'
import { misuse } from '../platform/errors.js'
import { tabLocks } from '../platform/host.js'
import { shared } from './shared-source.js'

export type { Share }

/**
 * For the `share` option of `poll` and `stream`. Of the tabs that need the same key under this name, one holds the
 * request and passes values and status to the others. Where the browser lacks Web Locks, each tab runs its own.
 */
export function acrossTabs(name: string): Share {
  if (typeof name !== 'string' || !name) throw misuse(`acrossTabs needs a name, not ${JSON.stringify(name)}`)
  return { _wrap: (source, handle) => (tabLocks() ? shared(name, source, handle) : source) }
}

export { type SyncOptions, syncTabs } from './sync-tabs.js'
