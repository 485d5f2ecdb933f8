import type { Clock } from './clock.js'

function createTarget() {
  const listeners = new Set<() => void>()
  return {
    listeners,
    addEventListener: (_type: string, listener: () => void) => listeners.add(listener),
    removeEventListener: (_type: string, listener: () => void) => listeners.delete(listener),
    fire() {
      for (const listener of [...listeners]) if (listeners.has(listener)) listener()
    },
  }
}

/** Node's own costs more than the rest of a request together. */
class LightAbortController {
  signal = { ...createTarget(), aborted: false, reason: undefined }

  abort(reason: unknown = Object.assign(new Error('Aborted'), { name: 'AbortError' })) {
    if (this.signal.aborted) return
    Object.assign(this.signal, { aborted: true, reason }).fire()
  }
}

/** The globals that the library touches. All tabs share them, and so are hidden and shown together. */
export class Browser {
  /** Its one event is `visibilitychange`. */
  document = { ...createTarget(), visibilityState: 'visible' }
  /** Its one event is `online`. */
  window = createTarget()
  channels = new Set<{ onmessage?(event: object): void }>()
  /** Messages and lock grants, which a browser delivers in a task of their own. */
  tasks: (() => void)[] = []
  lockQueue: (() => void)[] = []
  restores: (() => void)[] = []

  install(clock: Clock, hasLocks: boolean, print: (level: string, parts: unknown[]) => void) {
    let randoms = 0
    this.replace(globalThis, {
      setTimeout: clock.setTimeout,
      clearTimeout: clock.clearTimeout,
      document: this.document,
      window: this.window,
      navigator: hasLocks ? { locks: { request: this.requestLock } } : {},
      AbortController: LightAbortController,
      BroadcastChannel: this.channelClass(),
    })
    this.replace(Date, { now: clock.now })
    this.replace(Math, { random: () => (++randoms * 0.618033988749895) % 1 })
    this.replace(console, {
      warn: (...parts) => print('warn', parts),
      error: (...parts) => print('error', parts),
    })
  }

  replace(object: object, fields: object) {
    for (const [name, value] of Object.entries(fields)) {
      const original = Object.getOwnPropertyDescriptor(object, name)
      Object.defineProperty(object, name, { value, configurable: true, writable: true, enumerable: true })
      this.restores.push(() =>
        original ? Object.defineProperty(object, name, original) : Reflect.deleteProperty(object, name),
      )
    }
  }

  uninstall() {
    for (const restore of this.restores) restore()
  }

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

  channelClass() {
    const { channels, tasks } = this
    return class {
      constructor() {
        channels.add(this)
      }
      postMessage(message: unknown) {
        for (const other of channels) {
          if (other === this) continue
          const data = structuredClone(message)
          tasks.push(() => channels.has(other) && other.onmessage?.({ data }))
        }
      }
      close() {
        channels.delete(this)
      }
    }
  }
}
