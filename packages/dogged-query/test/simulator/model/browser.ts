/** An event target with one type of event. */
export class Emitter {
  listeners = new Set<() => void>()
  /** For a document. */
  visibilityState = 'visible'

  addEventListener(_type: string, listener: () => void) {
    this.listeners.add(listener)
  }

  removeEventListener(_type: string, listener: () => void) {
    this.listeners.delete(listener)
  }

  fire() {
    for (const listener of [...this.listeners]) if (this.listeners.has(listener)) listener()
  }
}

/** A `BroadcastChannel`, whatever its name. */
export class Channel {
  onmessage?: (event: object) => void

  constructor(readonly browser: Browser) {
    browser.channels.add(this)
  }

  postMessage(message: unknown) {
    const { channels, tasks } = this.browser
    for (const other of channels) {
      if (other === this) continue
      const data = structuredClone(message)
      tasks.push(() => channels.has(other) && other.onmessage?.({ data }))
    }
  }

  close() {
    this.browser.channels.delete(this)
  }
}

/** What the tabs share. They are hidden and shown together. */
export class Browser {
  /** Its one event is `visibilitychange`. */
  document = new Emitter()
  /** Its one event is `online`. */
  window = new Emitter()
  channels = new Set<Channel>()
  /** Messages and lock grants, which a browser delivers in a task of their own. */
  tasks: (() => void)[] = []
  lockQueue: (() => void)[] = []
  randoms = 0

  random = () => (++this.randoms * 0.618033988749895) % 1

  setVisible(isVisible: boolean) {
    this.document.visibilityState = isVisible ? 'visible' : 'hidden'
    this.document.fire()
  }

  /** One exclusive lock, whatever its name. The head of `lockQueue` holds it. */
  requestLock = (_name: string, { signal }: { signal: AbortSignal }, hold: () => Promise<void>) =>
    new Promise((resolve, reject) => {
      const queue = this.lockQueue
      const grant = async () => {
        try {
          if (signal.aborted) throw signal.reason
          resolve(await hold())
        } catch (error) {
          reject(error)
        }
        queue.shift()
        if (queue.length) this.tasks.push(queue[0])
      }
      if (queue.push(grant) === 1) this.tasks.push(grant)
    })
}
