import { effect, poll, query, resetQueries } from 'dogged-query'
import { acrossTabs } from 'dogged-query/tabs'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import { advance, byHand, history, makeStore, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const DAY = 86_400_000
const settle = () => advance(200)

async function openTab({ user = 'ann', room = 'a', onLogout = undefined } = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = makeStore(
    () => ({
      user,
      room: query(async () => room),
      likes: poll({ deps: (s) => [s.room], fetch: read, share: acrossTabs('likes') }),
      like: effect(write, { optimistic: (_, { state, patch }) => patch(state.likes, (likes) => likes + 1) }),
    }),
    { owner: (s) => s.user, onLogout },
  )
  store.now.likes.watch()
  await settle()
  const reply = (value) => read.last().resolve(value).then(settle)
  return { store, read, write, reply, shown: history(store, (s) => s.likes.value) }
}

async function twoTabs(options?) {
  const [leader, follower] = [await openTab(), await openTab(options)]
  await leader.reply(10)
  return { leader, follower }
}

describe("a follower's write", () => {
  it('shows once, though the reply that the leader had asked for before has it', async () => {
    const { leader, follower } = await twoTabs()
    follower.store.now.like.trigger()
    await settle()
    await leader.reply(11)
    await follower.write.last().resolve()
    await settle()
    await leader.reply(12)
    expect([follower.shown, follower.read.calls]).toEqual([[undefined, 10, 11, 12], []])
  })

  it('is not lost to a reply that may lack it, whose news one request of its own brings', async () => {
    const { leader, follower } = await twoTabs()
    follower.store.now.like.trigger()
    await settle()
    await follower.write.last().resolve()
    await leader.reply(20)
    expect(follower.store.now.likes.value).toBe(11)
    await follower.reply(21)
    await leader.reply(22)
    await leader.reply(23)
    expect([follower.shown, follower.read.calls.length]).toEqual([[undefined, 10, 11, 21, 22, 23], 1])
  })

  it('stays when the leader sets a value as it succeeds, until a reply that was asked for later', async () => {
    const { leader, follower } = await twoTabs()
    follower.store.now.like.trigger()
    await settle()
    follower.write.last().resolve()
    leader.store.now.likes.setValue(5)
    await settle()
    await openTab()
    expect(follower.store.now.likes.value).toBe(11)
  })
})

describe('tabs whose upstream values differ', () => {
  it('each hold a request, and share one again once they agree', async () => {
    const { leader, follower } = await twoTabs({ room: 'b' })
    await follower.reply(70)
    expect([leader.shown, follower.shown]).toEqual([
      [undefined, 10],
      [undefined, 70],
    ])
    const own = follower.read.last()
    follower.store.now.room.setValue('a')
    await settle()
    await leader.reply(11)
    expect([own.signal.aborted, follower.read.last(), follower.store.now.likes.value]).toEqual([
      true,
      own,
      11,
    ])
  })
})

describe('tabs of different owners', () => {
  it('share nothing, though their keys are the same', async () => {
    const { leader, follower } = await twoTabs({ user: 'bob' })
    await follower.reply(70)
    expect([leader.shown, follower.shown]).toEqual([
      [undefined, 10],
      [undefined, 70],
    ])
  })

  it.each([0, 1])('part when tab %i of two gets another owner', async (index) => {
    const tabs = Object.values(await twoTabs())
    const [bob, ann] = [tabs[index], tabs[1 - index]]
    bob.store.setState({ user: 'bob' })
    await settle()
    expect([bob.read.last().previous, ann.read.last().previous]).toEqual([undefined, 10])
    await bob.reply(70)
    await ann.reply(11)
    expect([bob.shown, ann.shown]).toEqual([
      [undefined, 10, undefined, 70],
      [undefined, 10, 11],
    ])
  })

  it('share nothing either while nobody is signed in to them', async () => {
    const tabs = [await openTab({ user: null }), await openTab({ user: null })]
    await tabs[0].reply(10)
    await tabs[1].reply(70)
    expect(tabs.map((tab) => tab.shown)).toEqual([
      [undefined, 10],
      [undefined, 70],
    ])
  })

  it('join when one of them learns who its first owner is', async () => {
    const { leader, follower } = await twoTabs({ user: null })
    const own = follower.read.last()
    follower.store.setState({ user: 'ann' })
    await settle()
    expect([own.signal.aborted, follower.store.now.likes.value]).toEqual([true, 10])
    await leader.reply(11)
    expect([follower.read.last(), follower.store.now.likes.value]).toEqual([own, 11])
  })
})

describe.each([
  ['is right', 0],
  ['has been set back by a day', -DAY],
])('when the clock %s', (_, step) => {
  it("a leader's logout is the follower's too, and neither builds on the value from before", async () => {
    const onLogout = vi.fn()
    const { leader, follower } = await twoTabs({ onLogout })
    vi.setSystemTime(Date.now() + step)
    resetQueries(leader.store)
    await settle()
    const open = [leader, follower]
      .flatMap(({ read }) => read.calls.slice(-1))
      .filter(({ signal }) => !signal.aborted)
    expect([open.map((call) => call.previous), onLogout.mock.calls.length]).toEqual([[undefined], 1])
    await open[0].resolve(0)
    await settle()
    expect([leader.shown, follower.shown]).toEqual(Array(2).fill([undefined, 10, undefined, 0]))
  })

  it('a newcomer that takes over has replies that outrank those of the last leader', async () => {
    const leader = await openTab()
    await leader.reply(10)
    vi.setSystemTime(Date.now() + step)
    const newcomer = await openTab()
    leader.store.setState({ user: 'bob' })
    await settle()
    await newcomer.reply(11)
    expect(newcomer.shown).toEqual([10, 11])
  })
})
