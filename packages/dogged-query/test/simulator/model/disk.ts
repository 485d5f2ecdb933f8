import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import type { Write } from './writes.js'

const NOTE = '#note'

/** What outlasts a reload: `persist`'s item, the saved queries and the outbox. A closed tab's writes never arrive. */
export class Disk {
  plainFields: string | null = null
  saved = new Map<string, string>()
  outbox = new Map<string, string>()
  /** The outbox's calls that have not ended, by key. */
  calls = new Map<string, { write: Write; owner: string | null }>()
  /** It takes no more saved queries or calls. */
  isFull = false
  /** It has refused the outbox something, which that tries again for a while. */
  hasRefused = false
  /** How many reads and writes are under way. */
  operations = 0

  constructor(readonly sim: Simulation) {}

  has(write: Write): boolean {
    if (!write.stored) return false
    for (const call of this.calls.values()) if (call.write === write) return true
    return false
  }

  forPersist(tab: Tab) {
    const isAsync = this.sim.setup.persist === 'async'
    const setItem = (_name: string, text: string) => {
      if (!tab.page.isClosed) this.plainFields = text
    }
    return {
      getItem: () => (isAsync ? this.slowly(tab, () => this.plainFields) : this.plainFields),
      setItem: isAsync ? async (name: string, text: string) => setItem(name, text) : setItem,
      removeItem() {},
    }
  }

  forSaving(tab: Tab) {
    const { sim } = this
    return this.storageOf(tab, this.saved, (key, text) => {
      sim.log?.(`${tab.name} ${text ? `saves ${text} as` : 'deletes'} ${key}`)
      if (!text || key.endsWith(':logout')) return
      const [owner] = JSON.parse(key.slice(key.indexOf('[')))
      sim.changes.checkSaved(text)
      sim.owners.checkSaved(owner, text)
    })
  }

  forOutbox(tab: Tab) {
    const { kept, writes, log } = this.sim
    const storage = this.storageOf(tab, this.outbox, (key, text) => {
      const item = text && JSON.parse(text)
      const { write } = this.calls.get(key.replace(NOTE, '')) ?? {}
      if (key.endsWith(NOTE)) {
        if (write && text) log?.(`${tab.name} notes ${text} of write ${write.id}`)
        if (write && item?.parked) kept.parked(write)
      } else if (item?.effect && !item.ending) {
        this.calls.set(key, { write: writes.get(item.input.id), owner: item.owner })
        kept.stored(tab, writes.get(item.input.id), item.owner)
      } else if (this.calls.delete(key)) kept.deleted(tab, write)
    })
    const set = (key: string, text: string) =>
      storage.set(key, text).catch((error) => {
        const { input, ending, sentAt, parked } = JSON.parse(text)
        const { write } = this.calls.get(key.replace(NOTE, '')) ?? {}
        this.hasRefused = true
        if (input) writes.get(input.id).isUnstorable = true
        if (write && sentAt) write.isAttemptUnstorable = true
        if (write && (ending || parked)) write.isEndUnstorable = true
        throw error
      })
    return { ...storage, set }
  }

  /** `changed` gets no text for a key that has been deleted. */
  private storageOf(tab: Tab, texts: Map<string, string>, changed: (key: string, text?: string) => void) {
    return {
      entries: () => this.slowly(tab, () => [...texts].reverse()),
      get: (key: string) => this.slowly(tab, () => texts.get(key)),
      set: (key: string, text: string) =>
        this.slowly(tab, () => {
          if (tab.page.isClosed) return
          if (this.isFull)
            throw Object.assign(new Error('The storage is full'), { name: 'QuotaExceededError' })
          texts.set(key, text)
          changed(key, text)
        }),
      del: (key: string) =>
        this.slowly(tab, () => {
          if (!tab.page.isClosed && texts.delete(key)) changed(key)
        }),
    }
  }

  /** The work is done halfway through the latency, so a crash can come before it or before word of it. */
  private async slowly<Result>(tab: Tab, work: () => Result): Promise<Result> {
    const { clock, setup } = this.sim
    const half = setup.storageLatency / 2
    this.operations++
    tab.diskOperations++
    try {
      await (half && new Promise<void>((done) => clock.after(half, done)))
      return work()
    } finally {
      await (half && new Promise<void>((done) => clock.after(half, () => tab.page.post(done))))
      this.operations--
      tab.diskOperations--
    }
  }
}
