import { disposeQueries } from 'dogged-query'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { advance } from '../support/clock'
import { createSite, renamed, withTabs } from './site'

withTabs()

const actions = {
  refetch: ({ list }, tab) => tab.get(list).trigger(),
  search: ({ search }, tab) => tab.get(search).markStale(),
  add: ({ add }, tab, now) => tab.get(add).trigger(`Pup ${now}`),
  save: ({ save }, tab, now) => tab.get(save).trigger({ id: 1, name: `Saved ${now}` }),
  like: ({ like }, tab) => tab.get(like).trigger(),
  queueLike: ({ queueLike }, tab) => tab.get(queueLike).trigger(),
  push: ({ dogs }, tab, now) => tab.get(dogs.at(1)).update(renamed(`Pushed ${now}`)),
  edit: ({ list }, tab, now) =>
    tab.get(list).update((all) => all.with(1, { ...all[1], name: `Edited ${now}` })),
  set: ({ list }, tab) => tab.get(list).setValue((all) => [...all]),
  count: ({ count }, tab, now) => tab.get(count).update(() => now),
}

test('whatever three tabs do, they end with the same values and then fall silent', async () => {
  const step = fc.record({
    action: fc.constantFrom(...Object.keys(actions)),
    tab: fc.nat(2),
    wait: fc.constantFrom(undefined, 1, 10, 20, 200),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const site = createSite()
      const shown = [site.list, site.search, site.count]
      const tabs = await site.openTabs(3, ...shown)
      for (const tab of tabs) tab.get(site.queueLike)
      for (const [now, { action, tab, wait }] of steps.entries()) {
        actions[action](site, tabs[tab], now)
        if (wait) await advance(wait)
      }
      await advance(3000)
      const posted = site.messages().length
      await advance(10_000)
      const [first, ...others] = tabs.map((tab) => shown.map((one) => tab.get(one).value))
      for (const tab of tabs) disposeQueries(tab.store)
      expect(others).toEqual([first, first])
      expect(first[0].slice(0, 2)).toEqual(first[1].slice(0, 2))
      expect(site.messages()).toHaveLength(posted)
    }),
    { seed: 12, numRuns: 100 },
  )
})
