import { effect, field } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance } from '../support/clock'
import { captureConsole } from '../support/console'
import { createSite, LATENCY, names, renamed, settle, withTabs } from './site'

withTabs()

const listsOf = (tabs, list) => tabs.map((tab) => names(tab.get(list).value))

describe('a change to a record', () => {
  test('reaches every copy in every tab in one message, and nothing is fetched', async () => {
    const { openTabs, list, detail, dogs, server, messages } = createSite()
    const tabs = await openTabs(3, list, detail.at(1))
    tabs[0].get(dogs.at(1)).update(renamed('Max'))
    await settle()
    expect(listsOf(tabs, list)).toEqual(Array(3).fill(['Max', 'Fido']))
    expect([tabs[2].get(detail.at(1)).value.name, server.requests, messages().length]).toEqual(['Max', [], 1])
  })

  test.each([
    ['a removal', ({ dogs }, tab) => tab.get(dogs.at(1)).remove(), ['Fido']],
    ['a result', ({ save }, tab) => tab.get(save).trigger({ id: 1, name: 'Max' }), ['Max', 'Fido']],
  ])(
    'by %s reaches a list that this tab has not bound, and that list is right when it is',
    async (_, change, expected) => {
      const site = createSite()
      const tabs = await site.openTabs(2)
      tabs[1].get(site.search).watch()
      await settle()
      change(site, tabs[0])
      if (expected.length === 1) site.server.dogs.shift()
      await settle()
      expect(names(tabs[1].get(site.search).value)).toEqual(expected)
      tabs[0].get(site.search).watch()
      await settle()
      expect(listsOf(tabs, site.search)).toEqual([expected, expected])
    },
  )

  test("corrects another tab's reply that was on its way", async () => {
    const { openTabs, list, search, dogs } = createSite()
    const tabs = await openTabs(2, list)
    tabs[1].get(search).load()
    await advance(LATENCY / 2)
    tabs[0].get(dogs.at(1)).update(renamed('Max'))
    tabs[0].get(dogs.at(2)).remove()
    await settle()
    expect([listsOf(tabs, list), names(tabs[1].get(search).value)]).toEqual([[['Max'], ['Max']], ['Max']])
  })

  test('keeps what another tab changes at the same time in another record or field', async () => {
    const { openTabs, list, dogs } = createSite()
    const tabs = await openTabs(3, list)
    tabs[0].get(dogs.at(1)).update(renamed('Max'))
    tabs[1].get(dogs.at(1)).update((dog) => ({ ...dog, likes: 9 }))
    tabs[2].get(list).update(([first, second]) => [first, { ...second, name: 'Spot' }])
    await settle()
    const expected = [
      { id: 1, name: 'Max', likes: 9 },
      { id: 2, name: 'Spot', likes: 0 },
    ]
    expect(tabs.map((tab) => tab.get(list).value)).toEqual([expected, expected, expected])
  })

  test('of the same field in three tabs in the same instant leaves them with one value', async () => {
    const { openTabs, list, dogs } = createSite()
    const tabs = await openTabs(3, list)
    for (const [index, tab] of tabs.entries()) tab.get(dogs.at(1)).update(renamed(`Name ${index}`))
    await settle()
    expect(new Set(listsOf(tabs, list).map(String)).size).toBe(1)
  })

  test('by a write reaches the others once it has succeeded, with no refetch', async () => {
    const { openTabs, list, like, server } = createSite()
    const tabs = await openTabs(2, list)
    const likes = () => tabs.map((tab) => tab.get(list).value[0].likes)
    tabs[0].get(like).trigger()
    await advance(LATENCY / 2)
    expect(likes()).toEqual([1, 0])
    await settle()
    expect([likes(), server.requests]).toEqual([[1, 1], ['like']])
  })

  test('by writes in two tabs that overlap ends as the server has it', async () => {
    const { openTabs, list, like } = createSite()
    const tabs = await openTabs(2, list)
    tabs[0].get(like).trigger()
    await advance(LATENCY / 2)
    tabs[1].get(like).trigger()
    await settle()
    expect(tabs.map((tab) => tab.get(list).value[0].likes)).toEqual([2, 2])
  })

  test('in an outbox is made once by a tab that hears of the call and of its change together', async () => {
    const { openTabs, list, queueLike, channels } = createSite()
    const tabs = await openTabs(2, list)
    for (const tab of tabs) tab.get(queueLike)
    await settle()
    const frozen = [...channels].slice(-2).map((channel) => ({ channel, dispatch: channel.dispatchEvent }))
    const missed = []
    for (const { channel, dispatch } of frozen)
      channel.dispatchEvent = (event) => missed.push(() => dispatch.call(channel, event))
    tabs[0].get(queueLike).trigger()
    await settle()
    for (const { channel, dispatch } of frozen) channel.dispatchEvent = dispatch
    for (const deliver of missed) deliver()
    await settle()
    expect(tabs.map((tab) => tab.get(list).value[0].likes)).toEqual([1, 1])
  })

  test.each([0, 100])(
    'in an outbox that deletes in %d ms shows exactly once in every tab, offline and while it is sent',
    async (storageDelay) => {
      const { openTabs, list, queueLike, server } = createSite({ storageDelay })
      const tabs = await openTabs(3, list)
      for (const tab of tabs) tab.get(queueLike)
      server.isDown = true
      for (const tab of tabs) tab.get(queueLike).trigger()
      await settle()
      const seen = new Set()
      for (const tab of tabs) tab.store.subscribe(() => seen.add(tab.get(list).value[0].likes))
      server.isDown = false
      await advance(10_000)
      expect([[...seen], server.requests]).toEqual([[3], ['like', 'like', 'like']])
    },
  )

  test('in an outbox reaches a tab that lacks the effect, once it is sent', async () => {
    const { openTabs, list, queueLike } = createSite()
    const warnings = captureConsole('warn')
    const tabs = await openTabs(2, list)
    tabs[1].get(queueLike).trigger()
    await settle()
    expect(tabs.map((tab) => tab.get(list).value[0].likes)).toEqual([1, 1])
    expect(warnings).toEqual([expect.stringContaining('no effect "queueLike"')])
  })

  test("is not undone by the rows of a list that another tab's later call has patched", async () => {
    const { openTabs, list, dogs, endpoint } = createSite()
    const send = (optimistic) =>
      effect(
        endpoint('send', () => {}),
        { optimistic },
      )
    const rename = field(
      'rename',
      send((_, { patch }) => patch(dogs.at(1), renamed('Max'))),
    )
    const trim = field(
      'trim',
      send((_, { patch }) => patch(list, (all) => all.slice(0, 1))),
    )
    const tabs = await openTabs(2, list)
    tabs[0].get(rename).trigger()
    await advance(LATENCY / 2)
    tabs[1].get(trim).trigger()
    await advance(LATENCY + 1)
    expect(tabs.map((tab) => tab.get(list).value[0].name)).toEqual(['Max', 'Max'])
  })

  test('by a summary leaves the full form in a tab that got the list with that form in it', async () => {
    const { openTab, openTabs, list, detail, server } = createSite()
    const [first] = await openTabs(1)
    const load = async (tab, one, owner) => {
      server.dogs[0].owner = owner
      tab.get(one).trigger()
      await settle()
    }
    await load(first, list, { id: 7 })
    await load(first, detail.at(1), { id: 7, town: 'Ayr' })
    const second = openTab()
    await settle()
    second.get(detail.at(1))
    await load(second, list, { id: 7 })
    expect(second.get(detail.at(1)).value.owner).toEqual({ id: 7, town: 'Ayr' })
  })

  test('by a query that is not synced still reaches the copies in one that is', async () => {
    const { openTab, list, search, server } = createSite()
    const tabs = [openTab({ fields: [list] }), openTab({ fields: [list] })]
    for (const tab of tabs) tab.get(list).watch()
    await settle()
    server.dogs[0].name = 'Max'
    tabs[0].get(search).load()
    await settle()
    expect([listsOf(tabs, list), tabs[1].get(search).value]).toEqual([
      Array(2).fill(['Max', 'Fido']),
      undefined,
    ])
  })
})
