// What every message between tabs has in common: it is of one owner and one session, and it carries the sender's clock.

import { openChannel } from '../platform/channel.js'
import { guarded } from '../platform/errors.js'
import { forgetValues } from '../query/receive.js'
import { REPLY } from '../query/topics.js'
import { followLogout, joinSession } from '../store/follow-logout.js'
import type { Runtime } from '../store/runtime.js'
import { whenOwnerIsKnown } from '../store/session.js'
import { sleepOf } from '../store/sleep.js'
import { DISPOSE, LOGOUT, OWNER } from '../store/topics.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
interface Envelope {
  /** Besides the news of a link's user: `logout`, and `session`, which says no more than its envelope does. */
  type: string
  owner: string | undefined
  /** The stamp of the logout that began the sender's session, or 0. */
  since: number
  /** The sender's last stamp. */
  last: number
}

export interface Link<News> {
  _post(news: News): void
  _close(): void
}

export interface LinkUser<News> {
  /** News from a tab that has this one's owner and session. */
  _hear(news: News): void
  /** The other tabs may have missed all that this one has said, and it all that they have. */
  _introduce(): void
}

/** What a page has while nobody is signed in may be its first owner's, such as a hand-over, and so stays in that page. */
export const mayShare = ({ _session: session }: Runtime): boolean =>
  session._owner !== undefined || !session._options.owner

/** Joins the tabs that use `name`, which then follow one another's logouts. Gives nothing where there are no tabs. */
export function openLink<News extends { type: string }>(
  runtime: Runtime,
  name: string,
  user: LinkUser<News>,
): Link<News> | undefined {
  const { _session: session, _clock: clock, _events: events } = runtime
  const channel = runtime._isDisposed ? undefined : openChannel<Envelope>(`dogged-query:tabs:${name}`, hear)
  if (!channel) return
  const sleep = sleepOf(runtime)
  let isOpen = true
  /** The session and owner under which this tab last introduced itself. */
  let introducedAs: string | undefined
  /** The earliest session under which this tab took in news that it still has. */
  let heardUnder = Infinity

  function post(news: { type: string }): void {
    channel?._post({ ...news, owner: session._owner, since: session._since, last: clock._last() })
  }

  function introduce(): void {
    const identity = JSON.stringify([session._since, session._owner])
    if (!isOpen || !session._isKnown || identity === introducedAs) return
    introducedAs = identity
    user._introduce()
  }

  function hear(message: Envelope): void {
    if (!Number.isFinite(message?.since)) return
    clock._witness(message.last)
    // A frozen page misses the message of a logout.
    const isAfterOpening = message.type === 'logout' || message.since > sleep._firstAt
    const follow = isAfterOpening ? followLogout : joinSession
    if (follow(runtime, message.since)) guarded(() => deliver(message))
    else post({ type: 'session' })
    if (heardUnder >= session._since) return
    // A logout from before this page empties nothing, but a tab that had yet to hear of it may have given its values.
    const isEmptied = runtime._resetAt > heardUnder
    heardUnder = Infinity
    if (!isEmptied) forgetValues(runtime)
  }

  async function deliver(message: Envelope): Promise<void> {
    await whenOwnerIsKnown(runtime)
    // An outbox may be about to show a call whose change is in this message.
    events._emit(REPLY)
    await runtime._beforeWrite._wait()
    introduce()
    if (!isOpen || message.since !== session._since) return
    if (message.owner === session._owner && mayShare(runtime)) {
      if (message.type !== 'hello') heardUnder = Math.min(heardUnder, message.since)
      user._hear(message as Envelope & News)
    } else if (message.type === 'hello') {
      // A newcomer must know the clock, or its logout could pass for an old one.
      post({ type: 'session' })
    }
    runtime._flush()
  }

  function close(): void {
    isOpen = false
    for (const stop of stops) stop()
    channel?._close()
  }

  const stops = [
    events._on(LOGOUT, (isOwn) => isOwn && post({ type: 'logout' })),
    events._on(OWNER, introduce),
    events._on(DISPOSE, close),
    sleep._listen(() => {
      introducedAs = undefined
    }, introduce),
  ]
  Promise.resolve(whenOwnerIsKnown(runtime)).then(introduce)
  return {
    _post(news) {
      // A `hello` gives nothing away, and its answer tells of the session.
      if (mayShare(runtime) || news.type === 'hello') post(news)
    },
    _close: close,
  }
}
