import { onFreezeAndThaw } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { Scheduler } from '../store/scheduler.js'
import { IN_TRANSIT } from './take-turns.js'

/** One tab's news, in the order that it happened. Each is put in words only once the store is whole again. */
export class Outgoing<News> {
  private readonly _scheduler: Scheduler
  private readonly _post: (news: News) => void
  private readonly _unposted = new Map<object, () => News | undefined>()
  private readonly _stopListening: () => void
  /** Set just after a freeze, while the messages that the tab has missed may still tell of a logout. */
  private _cancelSilence: (() => void) | undefined

  constructor(scheduler: Scheduler, post: (news: News) => void) {
    let wasFrozen = false
    this._scheduler = scheduler
    this._post = post
    this._stopListening = onFreezeAndThaw(
      () => {
        wasFrozen = true
      },
      () => {
        if (wasFrozen) this._cancelSilence ??= startTimer(this._endSilence, IN_TRANSIT)
      },
    )
  }

  /** Later news of the same `subject` replaces it. */
  _add(describe: () => News | undefined, subject: object = describe): void {
    this._unposted.delete(subject)
    this._unposted.set(subject, describe)
    this._scheduler._defer(this._postAll)
  }

  /** For news after which the page may be gone. */
  _addUrgent(news: News): void {
    this._add(() => news)
    this._scheduler._defer(this._endSilence)
  }

  _clear(): void {
    this._unposted.clear()
  }

  _close(): void {
    this._endSilence()
    this._stopListening()
  }

  private readonly _endSilence = (): void => {
    this._cancelSilence = void this._cancelSilence?.()
    this._postAll()
  }

  private readonly _postAll = (): void => {
    if (this._cancelSilence) return
    for (const [subject, describe] of this._unposted) {
      const news = describe()
      this._unposted.delete(subject)
      if (news) this._post(news)
    }
  }
}
