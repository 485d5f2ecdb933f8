import { format } from 'node:util'
import type { Simulation } from '../simulation.js'
import { Channel, Emitter } from './browser.js'

class Signal extends Emitter {
  aborted = false
  reason: unknown
}

/** Node's own costs more than the rest of a request together. */
class LightAbortController {
  signal = new Signal()

  abort(reason: unknown = Object.assign(new Error('Aborted'), { name: 'AbortError' })) {
    if (this.signal.aborted) return
    Object.assign(this.signal, { aborted: true, reason }).fire()
  }
}

/** Holds the simulation that the globals lead to. */
export interface Stage {
  sim?: Simulation
}

/**
 * Puts the model's clock and browser in place of the real ones while `play` runs.
 * That is once for many sequences, since replacing a global throws away V8's compiled code.
 */
export async function withModelGlobals<Result>(play: (stage: Stage) => Promise<Result>): Promise<Result> {
  const stage: Stage = {}
  const restores: (() => void)[] = []
  const replace = (object: object, fields: object) => {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(fields))) {
      const original = Object.getOwnPropertyDescriptor(object, name)
      Object.defineProperty(object, name, descriptor)
      restores.push(() =>
        original ? Object.defineProperty(object, name, original) : Reflect.deleteProperty(object, name),
      )
    }
  }
  const complain = (...parts: unknown[]) => stage.sim.violate('errors', format(...parts))
  const onRejection = (reason: unknown) => complain('unhandled rejection:', reason)

  replace(globalThis, {
    setTimeout: (run: () => void, delay = 0) => stage.sim.clock.after(delay, run, true),
    clearTimeout: (timer) => stage.sim.clock.cancel(timer),
    AbortController: LightAbortController,
    BroadcastChannel: class extends Channel {
      constructor() {
        super(stage.sim.browser)
      }
    },
    get document() {
      return stage.sim?.browser.document
    },
    get window() {
      return stage.sim?.browser.window
    },
    get navigator() {
      return { locks: stage.sim.setup.webLocks ? { request: stage.sim.browser.requestLock } : undefined }
    },
  })
  const { now } = Date
  replace(Date, { now: () => stage.sim?.clock.now() ?? now() })
  replace(Math, { random: () => stage.sim.browser.random() })
  replace(console, {
    warn: (text: string, cause?: Error) =>
      cause?.name === 'QuotaExceededError' || complain('console.warn:', text, cause),
    error: (...parts: unknown[]) => complain('console.error:', ...parts),
  })
  process.on('unhandledRejection', onRejection)
  try {
    return await play(stage)
  } finally {
    process.off('unhandledRejection', onRejection)
    for (const restore of restores) restore()
  }
}
