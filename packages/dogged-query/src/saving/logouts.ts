import { type Channel, openChannel } from '../platform/channel.js'
import { withLocalStorage } from '../platform/host.js'
import { followLogout, joinSession } from '../store/follow-logout.js'
import type { Runtime } from '../store/runtime.js'
import { readStamp } from './item.js'

/**
 * The quick ways by which a logout reaches the tabs that share a storage. The storage itself has the last word.
 *
 * With the default storage the logout is noted in `localStorage` too. That needs no open database, so it outlasts a
 * redirect from a page that has only just loaded, and a page that comes back by the Back button reads it before it paints.
 */
export class Logouts {
  private readonly _runtime: Runtime
  /** The key of the note. It is unset for a storage of the app's own, which other tabs may not share. */
  private readonly _noteKey: string | undefined
  private readonly _channel: Channel<number> | undefined
  private _hasJoined = false

  /** `check` reads the storage's own word of the last logout. */
  constructor(runtime: Runtime, name: string, isDefaultStorage: boolean, check: () => void) {
    this._runtime = runtime
    this._noteKey = isDefaultStorage ? `${name}:logout` : undefined
    this._channel = openChannel(name, (since) => {
      if (isDefaultStorage) followLogout(runtime, readStamp(`${since}`))
      else check()
    })
    joinSession(runtime, this._noted())
  }

  /** The storage holds this stamp of a logout. */
  _follow(stored: number): void {
    const follow = this._hasJoined ? followLogout : joinSession
    this._hasJoined = true
    follow(this._runtime, Math.max(stored, this._noted()))
  }

  _followNote(): void {
    followLogout(this._runtime, this._noted())
  }

  _announce(): void {
    const { _noteKey: key } = this
    const { _since: since } = this._runtime._session
    if (key) withLocalStorage((storage) => storage.setItem(key, `${since}`))
    this._channel?._post(since)
  }

  _close(): void {
    this._channel?._close()
  }

  private _noted(): number {
    const { _noteKey: key } = this
    return key ? readStamp(withLocalStorage((storage) => storage.getItem(key))) : 0
  }
}
