// Faults that the simulator has found between tabs.
import { field, hydrate, poll, query } from 'dogged-query'
import { acrossTabs } from 'dogged-query/tabs'
import { expect, test } from 'vitest'
import { installBrowser } from '../support/browser'
import { advance } from '../support/clock'
import { manual } from '../support/fetchers'
import { storeOf } from '../support/store'
import { createSite, settle, withTabs } from '../sync/site'

withTabs()

async function sharePoll() {
  installBrowser()
  const read = manual()
  const tabs = [0, 1].map(() => storeOf(() => ({ dogs: poll({ fetch: read, share: acrossTabs('dogs') }) })))
  for (const tab of tabs) tab.getState().dogs.watch()
  await settle()
  read.last.resolve(['Rex'])
  await settle()
  return { read, tabs }
}

test.each([
  ['leader', 0, ['Bo']],
  ['follower', 1, ['Rex']],
])(
  'no news gives every tab the value that it was asked for with, after the %s has edited its own',
  async (_, at, dogs) => {
    const { read, tabs } = await sharePoll()
    tabs[at].getState().dogs.update(() => ['Bo'])
    for (let count = 0; count < 2; count++) {
      await settle()
      read.last.resolve(undefined)
    }
    await settle()
    expect(tabs.map((tab) => tab.getState().dogs.value)).toEqual([dogs, dogs])
  },
)

test("a hand-over from a clock that is ahead gives way to another tab's older value only until a refetch", async () => {
  const { openTab, openTabs, count, server } = createSite()
  await openTabs(1, count)
  server.dogs.push({ id: 3 })
  const tab = openTab()
  const entries = [{ key: '[]', value: 3, updatedAt: Date.now() + 86_400_000 }]
  hydrate(tab.store, { count: { doggedQuery: 1, entries } })
  tab.get(count).watch()
  await settle()
  expect(tab.get(count).value).toBe(3)
})

test("a dependent's value that comes before a newer upstream value is fetched again", async () => {
  const { openTab, count, server } = createSite()
  const double = field('double', query({ deps: () => [count], fetch: async ({ deps: [dogs] }) => 2 * dogs }))
  const first = openTab()
  first.get(double).load()
  await settle()
  server.dogs.push({ id: 3 })
  first.get(count).markStale()
  const second = openTab()
  second.get(double)
  await settle()
  first.get(count).load()
  await settle()
  first.stop()
  second.get(double).watch()
  await settle()
  expect(second.get(double).value).toBe(6)
})

test("a tab's change to a record that lacks another tab's does not undo that there", async () => {
  const { openTabs, list, like } = createSite()
  const tabs = await openTabs(2, list)
  tabs[0].get(like).trigger()
  await advance(5)
  tabs[1].get(like).trigger()
  await settle()
  expect(tabs.map((tab) => tab.get(list).value[0].likes)).toEqual([2, 2])
})

test('a tab that hears of a stored call after a value that has its change ends with it once', async () => {
  const site = createSite()
  const { openTab, search, queueLike } = site
  const tabs = [openTab({ name: 'first' }), openTab({ name: 'second' })]
  const deliver = site.holdMessages([...site.channels].findLast(({ name }) => name.includes('outbox')))
  for (const tab of tabs) tab.get(queueLike)
  tabs[0].get(queueLike).trigger()
  await settle()
  tabs[1].get(search).watch()
  await settle()
  deliver()
  await settle()
  expect(tabs[1].get(search).value[0].likes).toBe(1)
})
