import { contentOf, isLive, keyOf, NOBODY, partsOf, UPSTREAM, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'

/** Far more than any step causes, so reaching it means that the tabs answer one another for ever. */
const MOST_MESSAGES = 1500

/** Synced tabs end with the same values, and never echo without end. */
export class SyncCheck {
  /** Since the last rest. */
  private messages = 0

  constructor(readonly sim: Simulation) {
    sim.browser.onMessage = (page, channel, message) => {
      const sender = sim.tabs.find((tab) => tab.page === page)
      if (sim.tabs.length > 1) sim.log?.(`${sender?.name} posts ${JSON.stringify(message)} on ${channel}`)
      if (++this.messages > MOST_MESSAGES) sim.violate('sync', 'the tabs echo without end')
    }
  }

  checkAtRest() {
    this.messages = 0
  }

  /** How two tabs differ, if they do. A live value is always on its way, and each tab checks that against the server. */
  difference(): string | undefined {
    const { setup } = this.sim
    if (!setup.sync) return
    for (const target of setup.queries) {
      if (isLive(target) || target === 'badge') continue
      // Signatures differ in each reply and send no dependent query round, so each tab may have fetched for other inputs.
      const hasOwnInputs = setup.shapes && UPSTREAM[target]
      const printPart = (part: Value) => (hasOwnInputs ? '' : `#${part.origin} `) + contentOf(part)
      const seen = new Map<string, [tab: string, print: string]>()
      for (const tab of this.sim.awakeTabs()) {
        const query = tab.has(target) && tab.query(target)
        // Tabs share nothing while nobody is signed in.
        if (tab.owner() === NOBODY) continue
        if (query?.status !== 'success' || !tab.isNeeded(target) || tab.isHeldBack(target)) continue
        const key = `${keyOf(tab.state(), target)} of ${tab.owner()}`
        const print = `${partsOf(query.value).map(printPart)}`
        const [other, otherPrint] = seen.get(key) ?? [tab.name, print]
        if (print !== otherPrint)
          return `${target}/${key} is ${print} in ${tab.name}, and ${otherPrint} in ${other}`
        seen.set(key, [other, print])
      }
    }
  }
}
