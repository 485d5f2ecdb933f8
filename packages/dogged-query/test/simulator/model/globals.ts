import { format } from 'node:util'
import type { Simulation } from '../simulation.js'
import { Channel } from './browser.js'
import { Emitter } from './page.js'

class Signal extends Emitter {
  aborted = false
  reason: unknown
}

/** Node's own costs more than the rest of a request together. */
class LightAbortController {
  signal = new Signal()

  abort(reason: unknown = Object.assign(new Error('Aborted'), { name: 'AbortError' })) {
    if (this.signal.aborted) return
    Object.assign(this.signal, { aborted: true, reason }).fire('abort')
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
  const page = () => stage.sim?.browser.current
  const complain = (...parts: unknown[]) => stage.sim.violate('errors', format(...parts))
  const onRejection = (reason: unknown) => complain('unhandled rejection:', reason)

  // Node loads this on first use, and needs its own globals for that.
  new Headers()
  replace(globalThis, {
    setTimeout: (run: () => void, delay = 0) => stage.sim.clock.after(delay, run, page()),
    clearTimeout: (timer) => stage.sim.clock.cancel(timer),
    // The model gives `fetchJson` the response that it is to read.
    fetch: async (_url: string, { response }) => response,
    AbortController: LightAbortController,
    BroadcastChannel: class extends Channel {
      constructor(name: string) {
        super(stage.sim.browser, name)
      }
    },
    get document() {
      return page()?.document
    },
    get window() {
      return page()?.window
    },
    get navigator() {
      return page()?.navigator
    },
  })
  const { now } = Date
  const uptime = performance.now.bind(performance)
  replace(Date, { now: () => (page() ? stage.sim.clock.now() + page().skew : now()) })
  replace(performance, { now: () => (page() ? stage.sim.clock.elapsed : uptime()) })
  replace(Math, { random: () => stage.sim.browser.random() })
  replace(console, {
    warn: (text: string, cause?: Error) =>
      stage.sim.isExpectedWarning(text, cause) || complain('console.warn:', text, cause),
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
