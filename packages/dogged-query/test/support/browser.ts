import { onTestFinished, vi } from 'vitest'

/** The exclusive locks of the Web Locks API, with `signal`, `steal` and `ifAvailable`. */
export function createLocks() {
  const held = new Map()
  let waiting = []

  function grantNext(name) {
    const request = !held.has(name) && waiting.find((candidate) => candidate.name === name)
    if (!request) return
    waiting = waiting.filter((other) => other !== request)
    held.set(name, request)
    const finish = (settle) => (outcome) => {
      if (held.get(name) === request) release(name)
      settle(outcome)
    }
    Promise.resolve()
      .then(() => {
        request.signal?.throwIfAborted()
        request.granted = true
        return request.callback({ name, mode: 'exclusive' })
      })
      .then(finish(request.resolve), finish(request.reject))
  }

  function release(name) {
    held.delete(name)
    grantNext(name)
  }

  return {
    request: (name, ...rest) =>
      new Promise((resolve, reject) => {
        const callback = rest.pop()
        const { signal, steal, ifAvailable, mode = 'exclusive' } = rest[0] ?? {}
        if (
          name.startsWith('-') ||
          mode !== 'exclusive' ||
          [signal, steal, ifAvailable].filter(Boolean).length > 1
        ) {
          throw new DOMException('These options are not supported', 'NotSupportedError')
        }
        signal?.throwIfAborted()
        if (ifAvailable && held.has(name)) return resolve(Promise.resolve(null).then(callback))

        const request = { name, callback, signal, resolve, reject, granted: false }
        signal?.addEventListener('abort', () => {
          if (request.granted) return
          waiting = waiting.filter((other) => other !== request)
          reject(signal.reason)
        })
        if (steal) {
          held.get(name)?.reject(new DOMException('The lock was stolen', 'AbortError'))
          held.delete(name)
          waiting.unshift(request)
        } else {
          waiting.push(request)
        }
        grantNext(name)
      }),
    query: async () => ({
      held: [...held.keys()].map((name) => ({ name })),
      pending: waiting.map(({ name }) => ({ name })),
    }),
    /** What the browser does for a tab that has died: none of the holder's code runs. */
    releaseAll() {
      for (const name of [...held.keys()]) release(name)
    },
  }
}

/** A `BroadcastChannel` that delivers on timers, so that a fake clock drives it. */
function createChannels() {
  const open = new Set()
  class FakeChannel extends EventTarget {
    onmessage = null
    constructor(name) {
      super()
      this.name = name
      open.add(this)
      this.addEventListener('message', (event) => this.onmessage?.(event))
    }
    postMessage(message) {
      if (!open.has(this)) throw new DOMException('The channel is closed', 'InvalidStateError')
      const copy = structuredClone(message)
      for (const other of open) {
        if (other === this || other.name !== this.name) continue
        const deliver = () =>
          open.has(other) &&
          other.dispatchEvent(Object.assign(new Event('message'), { data: structuredClone(copy) }))
        setTimeout(deliver)
      }
    }
    close() {
      open.delete(this)
    }
  }
  return { open, FakeChannel }
}

/** Gives the test a browser in which every store is a tab of one origin. */
export function installBrowser({ hasLocks = true } = {}) {
  const locks = createLocks()
  const { open, FakeChannel } = createChannels()
  vi.stubGlobal('navigator', hasLocks ? { locks } : {})
  vi.stubGlobal('BroadcastChannel', FakeChannel)
  onTestFinished(() => void vi.unstubAllGlobals())
  return {
    locks,
    channels: open,
    /** Gives the stores that are made next a `document` of their own, so that they can be frozen apart from others. */
    newPage() {
      const page = new EventTarget()
      vi.stubGlobal('document', page)
      return {
        freeze: () => page.dispatchEvent(new Event('freeze')),
        thaw: () => page.dispatchEvent(new Event('resume')),
      }
    },
    /** Keeps messages from a channel, by default the one opened last, until the returned function is called. */
    holdMessages(channel = [...open].at(-1)) {
      const { onmessage } = channel
      const held = []
      channel.onmessage = (event) => held.push(event)
      return ({ areLost = false } = {}) => {
        channel.onmessage = onmessage
        if (!areLost) for (const event of held) onmessage(event)
      }
    },
  }
}
