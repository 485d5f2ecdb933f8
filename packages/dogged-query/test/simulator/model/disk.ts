import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** What outlasts a reload: `persist`'s item and the outbox's records. A closed tab's writes never arrive. */
export class Disk {
  saved: string | null = null
  records = new Map<string, string>()
  isFull = false
  /** How many reads and writes are under way. */
  operations = 0

  constructor(readonly sim: Simulation) {}

  /** The work is done halfway through the latency, so a crash can come before it or before word of it. */
  async slowly<Result>(work: () => Result): Promise<Result> {
    const { clock, setup } = this.sim
    const half = () =>
      setup.storageLatency && new Promise<void>((done) => clock.after(setup.storageLatency / 2, done))
    this.operations++
    try {
      await half()
      const result = work()
      await half()
      return result
    } finally {
      this.operations--
    }
  }

  refuseIfFull() {
    if (this.isFull) throw Object.assign(new Error('The storage is full'), { name: 'QuotaExceededError' })
  }

  forPersist(tab: Tab) {
    const isAsync = this.sim.setup.persist === 'async'
    const setItem = (_name: string, text: string) => {
      if (tab.isClosed) return
      this.refuseIfFull()
      this.saved = text
      this.sim.values.checkSaved(text)
    }
    return {
      getItem: () => (isAsync ? this.slowly(() => this.saved) : this.saved),
      setItem: isAsync ? async (name: string, text: string) => setItem(name, text) : setItem,
      removeItem() {},
    }
  }

  forOutbox(tab: Tab) {
    return {
      entries: () => this.slowly(() => [...this.records].reverse()),
      set: (key: string, text: string) =>
        this.slowly(() => {
          if (tab.isClosed) return
          this.refuseIfFull()
          this.records.set(key, text)
          this.sim.writes.stored(JSON.parse(text).input.id)
        }),
      del: (key: string) => this.slowly(() => tab.isClosed || this.records.delete(key)),
    }
  }
}
