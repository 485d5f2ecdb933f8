import type { LiveSource } from '../live/continuous.js'
import { ignore } from '../platform/errors.js'
import { fingerprintOf } from '../query/fingerprint.js'
import type { QueryHandle } from '../query/handle.js'
import { mayShare, openLink } from './link.js'
import { Membership } from './membership.js'
import type { Message } from './share-messages.js'

/** Tabs share a request only if each would have made the same one: for one owner, key and upstream values. */
function groupOf(name: string, { _node: node, _entry: entry }: QueryHandle): string {
  const { _owner: owner } = node._runtime._session
  return `share:${JSON.stringify([name, owner, entry._key, fingerprintOf(node._inputs())])}`
}

/** For a query that has given up: another tab's try makes it stale, so that it loads again while it is needed. */
function followRetries(group: string, { _node: node, _entry: entry }: QueryHandle): () => void {
  const hear = (message: Message): void => {
    if (message.type === 'retry') entry._invalidate(message.at)
  }
  const link = openLink(node._runtime, group, { _hear: hear, _introduce: ignore })
  return () => link?._close()
}

/** Takes each value from `source` while this tab is the leader, and from the leader otherwise. */
export function shared(name: string, source: LiveSource, handle: QueryHandle): LiveSource {
  let membership: Membership | undefined
  let stopFollowingRetries = ignore

  function leave(): void {
    membership = void membership?._leave()
    stopFollowingRetries()
    source._close?.()
  }

  return {
    ...source,
    _load(run, request) {
      if (!mayShare(handle._node._runtime)) return source._load(run, request)
      const group = groupOf(name, handle)
      if (membership?._name !== group) {
        leave()
        membership = new Membership(group, handle, source)
      }
      return membership._load(run, request)
    },
    _close() {
      const group = membership?._name
      leave()
      if (group && handle._error !== undefined) stopFollowingRetries = followRetries(group, handle)
    },
  }
}
