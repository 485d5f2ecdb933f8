import { type DehydratedQueries, dehydrate, disposeQueries, effect, queries } from 'dogged-query'
import { createStore } from 'zustand/vanilla'
import { effectsOf } from '../app/effects.js'
import { defineQueries } from '../app/queries.js'
import { ownerFor } from '../app/stores.js'
import type { Tab } from '../tab.js'
import { Page } from './page.js'
import { basisOf, FIRST_PAGE, isItem, keyOf, type Target, UPSTREAM, type Value } from './resources.js'
import type { Origin } from './server.js'

export interface HandOver {
  data: DehydratedQueries
  origin: Origin
  /** By the server's clock. */
  date: number
}

/** What a server that renders a page hands to this tab, for these targets and those that they depend on. */
export function render(tab: Tab, targets: readonly Target[]): HandOver {
  const { browser, clock, server, setup, log } = tab.sim
  const { shelf, user } = tab.state()
  const origin = server.note({ kind: 'hand-over', tab, owner: tab.signedIn(), made: clock.moment() } as const)
  // It has no `navigator`, which makes it a server.
  browser.current = Object.assign(new Page(browser), { skew: setup.skew })
  const effects = effectsOf(setup).map((name) => [name, effect(() => {})])
  const definitions = defineQueries({ ...setup, eager: false, records: 'none' }, (state, name) => state[name])
  const store = createStore(
    queries(() => ({ shelf, user, isEnabled: true, ...Object.fromEntries(effects), ...definitions }), {
      owner: tab.sim.hasOwner ? ownerFor(setup) : undefined,
    }),
  )
  const fill = (target: Target): Value => {
    const upstream = UPSTREAM[target]?.map(fill)
    const cursor = target === 'feed' ? FIRST_PAGE : undefined
    const value = tab.sim.valueFrom(origin, target, keyOf({ shelf, user }, target), cursor)
    const state = store.getState()
    if (upstream) value.basis = basisOf(upstream)
    const query = isItem(target) ? state.item.at(+target.at(-1)) : state[target]
    query.setValue(target === 'feed' ? [value] : value)
    return value
  }
  for (const target of targets) if (target !== 'badge') fill(target)
  const data = JSON.parse(JSON.stringify(dehydrate(store)))
  disposeQueries(store)
  browser.current = tab.page
  log?.(`a server renders #${origin.id} with ${Object.keys(data)}`)
  return { data, origin, date: clock.now() + setup.skew }
}
