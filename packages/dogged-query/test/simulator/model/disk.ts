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

  /** The outbox's records of one write. */
  recordsOf = (id: number) =>
    [...this.records.values()].map((text) => JSON.parse(text)).filter(({ input }) => input.id === id)

  forPersist(tab: Tab) {
    const { sim } = this
    const isAsync = sim.setup.persist === 'async'
    const setItem = (_name: string, text: string) => {
      if (tab.page.isClosed) return
      this.refuseIfFull()
      this.saved = text
      sim.log?.(`${tab.name} saves ${text.match(/"origin":\d+|"doggedQueryLogout"/g) ?? ''}`)
      sim.changes.checkSaved(text)
      sim.logouts.checkSaved(tab)
    }
    return {
      getItem: () => (isAsync ? this.slowly(tab, () => this.saved) : this.saved),
      setItem: isAsync ? async (name: string, text: string) => setItem(name, text) : setItem,
      removeItem() {},
    }
  }

  forOutbox(tab: Tab) {
    const { kept, logouts, ledger } = this.sim
    return {
      entries: () => this.slowly(tab, () => [...this.records].reverse()),
      set: (key: string, text: string) =>
        this.slowly(tab, () => {
          if (tab.page.isClosed) return
          this.refuseIfFull()
          this.records.set(key, text)
          kept.stored(tab, JSON.parse(text))
        }).then(() => logouts.noteStored(tab, ledger.get(JSON.parse(text).input.id))),
      del: (key: string) =>
        this.slowly(tab, () => {
          const text = this.records.get(key)
          if (!tab.page.isClosed && this.records.delete(key)) kept.deleted(tab, JSON.parse(text))
        }),
    }
  }

  /** The work is done halfway through the latency, so a crash can come before it or before word of it. */
  private async slowly<Result>(tab: Tab, work: () => Result): Promise<Result> {
    const { clock, setup } = this.sim
    const half = setup.storageLatency / 2
    this.operations++
    try {
      await (half && new Promise<void>((done) => clock.after(half, done)))
      return work()
    } finally {
      await (half && new Promise<void>((done) => clock.after(half, () => tab.page.post(done))))
      this.operations--
    }
  }

  private refuseIfFull() {
    if (this.isFull) throw Object.assign(new Error('The storage is full'), { name: 'QuotaExceededError' })
  }
}
