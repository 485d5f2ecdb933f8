import { Locks } from './locks.js'
import { Page } from './page.js'

/** A `BroadcastChannel` of the page that is running. */
export class Channel {
  onmessage?: (event: object) => void
  page: Page

  constructor(
    readonly browser: Browser,
    readonly name: string,
  ) {
    this.page = browser.current
    browser.channels.add(this)
  }

  postMessage(message: unknown) {
    const { browser, name, page } = this
    if (!browser.channels.has(this)) throw new Error(`The channel ${name} is closed`)
    if (page.isClosed) return
    browser.onMessage?.(page, name, message)
    for (const other of browser.channels) {
      if (other === this || other.name !== name) continue
      const data = structuredClone(message)
      other.page.post(() => browser.channels.has(other) && other.onmessage?.({ data }))
    }
  }

  close() {
    this.browser.channels.delete(this)
  }
}

/** What the pages share. One runs at a time, until its microtasks have run out. */
export class Browser {
  current?: Page
  tasks: [Page, () => unknown][] = []
  channels = new Set<Channel>()
  locks = new Locks()
  onMessage?: (from: Page, channel: string, message: unknown) => void
  private randoms = 0

  random = () => (++this.randoms * 0.618033988749895) % 1

  open(hasLocks: boolean): Page {
    const page = new Page(this)
    page.navigator = { userAgent: 'Model', locks: hasLocks ? this.locks.managerFor(page) : undefined }
    return page
  }

  /** Runs the oldest task of a page that is not frozen, and says whether there was one. */
  runTask(): boolean {
    const index = this.tasks.findIndex(([page]) => !page.isFrozen)
    if (index < 0) return false
    const [[page, task]] = this.tasks.splice(index, 1)
    this.current = page
    task()
    return true
  }
}
