import { batched } from 'dogged-query'
import { isItem, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** A batch never mixes stores, and never gives one key another's value. */
export class BatchCheck {
  /** One for all tabs, as a definition is one for all the stores of a server. */
  fetcher: unknown

  constructor(readonly sim: Simulation) {
    this.fetcher = batched((keys: number[], context) => this.fetchMany(keys, context), {
      keyOf: ({ target }: Value) => +target.at(-1),
      maxSize: sim.setup.batchSize ?? undefined,
    })
  }

  observe(tab: Tab, target: Target, { target: given, origin: id }: Value) {
    const { setup, server } = this.sim
    if (!setup.batchSize || !isItem(target)) return
    const { tab: asker, kind } = server.origins[id]
    if (given !== target) this.sim.violate('batch', `${target} shows the value of ${given}`)
    if (kind === 'read' && asker !== tab && !setup.sync && setup.persist === 'none') {
      this.sim.violate('batch', `${tab.name} shows a value that ${asker.name} asked for`)
    }
  }

  /** The reply is in no order that a caller could rely on. */
  private fetchMany(keys: number[], { state, signal }) {
    const { sim } = this
    const tab: Tab = state.tab()
    const targets = keys.map((key) => `item${key}` as Target)
    const label = targets.map((target) => `${target}/${state.user}`).join(' and ')
    const work = () => targets.map((target) => tab.client.valueFor(request, target, state.user)).reverse()
    const [request, reply] = sim.server.accept({ tab, kind: 'read', label, work }, signal)
    const triggers = targets.map((target) => tab.query(target).__trigger)
    if (
      tab.page !== sim.browser.current ||
      triggers.includes(undefined) ||
      new Set(keys).size < keys.length
    ) {
      sim.violate('batch', `#${request.id} (${label}) has keys that ${tab.name} did not ask for`)
      return reply
    }
    if (keys.length > sim.setup.batchSize) sim.violate('batch', `#${request.id} (${label}) has too many keys`)
    const runs = targets.map((target) => tab.runs.called(target, state.user, { state, signal }, request))
    tab.client.sent(request, runs[0])
    return reply as Promise<Value[]>
  }
}
