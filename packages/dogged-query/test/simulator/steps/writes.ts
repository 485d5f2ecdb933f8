import type { EffectName } from '../app/effects.js'
import { STRAY } from '../model/database.js'
import { resourceOf, type Target, type WriteInput } from '../model/resources.js'
import type { Tab } from '../tab.js'

function trigger(tab: Tab, effect: EffectName, fields: Omit<WriteInput, 'id'>) {
  if (fields.dog !== undefined && tab.sim.setup.records === 'none') return
  const input = tab.sim.ledger.create(tab, effect, fields)
  tab.promises.push([`${effect} ${input.id}`, tab.node(effect).trigger(input)])
}

/** What an app does with its effects. */
export const WRITE_STEPS = {
  write(tab: Tab, effect: EffectName, item: Target) {
    const { queries, maxPages } = tab.sim.setup
    // With `maxPages`, the page that lists the write may not be among those kept.
    const listing: Target[] = ['list', item, 'ticker', 'news', ...(maxPages ? [] : ['feed' as const])]
    const targets = listing.filter((target) => queries.includes(target as never))
    trigger(tab, effect, { resources: targets.map((target) => resourceOf(tab.state(), target)) })
  },
  markDog: (tab: Tab, effect: EffectName, dog: number) => trigger(tab, effect, { resources: [], dog }),
  removeDog: (tab: Tab, effect: EffectName) =>
    trigger(tab, effect, { resources: [], dog: STRAY, removes: true }),
  cancelWrites(tab: Tab, effect: EffectName) {
    const node = tab.node(effect)
    tab.sim.kept.cancelling(tab, effect)
    node.cancel()
  },
  retryWrites: (tab: Tab) => tab.node('enqueue').retryNow(),
  unpark(tab: Tab, method: 'retry' | 'discard') {
    const [parked] = tab.node('enqueue').parked
    if (!parked) return
    if (method === 'discard') tab.sim.ledger.get(parked.input.id).isDiscarded = true
    const promise = parked[method]()
    if (promise) tab.promises.push([`enqueue ${parked.input.id}`, promise])
  },
}
