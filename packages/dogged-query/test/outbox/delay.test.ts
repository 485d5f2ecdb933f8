import { effect } from 'dogged-query'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import { advance, byHand, makeStore, track, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createBoard } from './board.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

describe.each([
  ['with an outbox', true],
  ['with no outbox', false],
])('%s, a delayed call', (_name, isStored) => {
  const board = () => createBoard({ isStored, cards: [1, 2] })

  it('shows at once, and is sent when its delay ends', async () => {
    const { server, load } = board()
    const tab = await load()
    const call = tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay: 5000 })
    const stored = track(call.stored)
    expect(tab.titles()).toEqual(['Walk', ''])
    tab.now.rename.retryNow()
    await advance(4999)
    expect([stored.value, server.requests]).toEqual([isStored, []])
    await advance(1)
    expect(server.requests).toEqual(['rename 1 Walk'])
  })

  it("takes the effect's delay unless it has its own", async () => {
    const { server, load } = board()
    const tab = await load({ rename: { delay: 5000 } })
    tab.now.rename.trigger({ id: 1, title: 'Late' })
    tab.now.rename.trigger({ id: 2, title: 'Now' }, { delay: 0 })
    await advance(1000)
    expect(server.applied).toEqual(['rename 2 Now'])
    await advance(5000)
    expect(server.applied).toEqual(['rename 2 Now', 'rename 1 Late'])
  })

  it('is undone by its cancel(), which leaves other calls alone and refetches nothing', async () => {
    const { server, storage, load } = board()
    const tab = await load()
    const call = tab.now.rename.trigger({ id: 1, title: 'Oops' }, { delay: 5000 })
    const outcome = track(call)
    tab.now.rename.trigger({ id: 2, title: 'Kept' }, { delay: 5000 })
    await advance(4000)
    call.cancel()
    expect(tab.titles()).toEqual(['', 'Kept'])
    await advance(10_000)
    expect([outcome.error.name, server.requests, tab.told]).toEqual(['AbortError', ['rename 2 Kept'], []])
    expect([server.reads, storage.inputs()]).toEqual([['list'], []])
  })

  it('holds up only the calls that share its subject', async () => {
    const { server, load } = board()
    const tab = await load()
    tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay: 5000 })
    tab.comment(1, 'same')
    tab.comment(2, 'other')
    await advance(10_000)
    expect(server.requests).toEqual(['comment 2 other', 'rename 1 Walk', 'comment 1 same'])
  })

  it('holds back no reply', async () => {
    const { server, load } = board()
    const tab = await load()
    tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay: 5000 })
    server.cards[1].title = 'Feed'
    tab.now.list.trigger()
    await advance(100)
    expect(tab.titles()).toEqual(['Walk', 'Feed'])
  })

  it('is listed in calls, whose items stay the same until they change', async () => {
    const tab = await board().load({ rename: { delay: 5000 } })
    tab.now.rename.trigger({ id: 1, title: 'Walk' })
    const [first] = tab.now.rename.calls
    tab.now.rename.trigger({ id: 2, title: 'Feed' })
    expect(first).toMatchObject({
      id: expect.any(String),
      input: { id: 1, title: 'Walk' },
      status: 'delayed',
    })
    expect(tab.now.rename.calls[0]).toBe(first)
    first.cancel()
    expect(tab.now.rename.calls.map(({ input }) => input.title)).toEqual(['Feed'])
  })

  it('says that it is delayed until its delay ends, and no longer', async () => {
    const { server, load } = board()
    server.fault = () => new Promise(() => {})
    const tab = await load()
    tab.now.rename.trigger({ id: 1, title: 'Stuck' })
    tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay: 5000 })
    await advance(4999)
    expect(tab.now.rename.calls.map(({ status }) => status)).toEqual(['loading', 'delayed'])
    await advance(1)
    expect(tab.now.rename.calls.map(({ status }) => status)).toEqual(['loading', 'loading'])
  })

  it.each([-1, Number.NaN, '5'])('with a delay of %j fails unsent, and names the effect', async (delay) => {
    const { server, load } = board()
    const tab = await load()
    const call = track(tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay }))
    await advance(1000)
    expect(call.error.message).toContain('the delay of "rename" must be a number')
    expect([server.requests, tab.titles()]).toEqual([[], ['', '']])
  })

  it('leaves no timer when its store is disposed of', async () => {
    const tab = await board().load()
    tab.now.rename.trigger({ id: 1, title: 'Walk' }, { delay: 5000 })
    await advance(100)
    await tab.close()
    expect(vi.getTimerCount()).toBe(0)
  })
})

it('a delay outlasts a reload, after which calls can still cancel it', async () => {
  const { server, load } = createBoard({ cards: [1, 2] })
  const before = await load({ rename: { delay: 5000 } })
  before.now.rename.trigger({ id: 1, title: 'Walk' })
  before.now.rename.trigger({ id: 2, title: 'Oops' })
  await advance(1000)
  await before.close()
  const after = await load()
  expect(after.titles()).toEqual(['Walk', 'Oops'])
  expect(after.now.rename.calls[1].status).toBe('delayed')
  after.now.rename.calls[1].cancel()
  await advance(3800)
  expect(server.requests).toEqual([])
  await advance(200)
  expect(server.requests).toEqual(['rename 1 Walk'])
})

it('a delayed call shows in another tab, is undone there too, and is sent once if it is not', async () => {
  const { server, load } = createBoard({ cards: [1, 2] })
  const [maker, other] = [await load({ rename: { delay: 5000 } }), await load()]
  maker.now.rename.trigger({ id: 1, title: 'Walk' })
  const oops = maker.now.rename.trigger({ id: 2, title: 'Oops' })
  await advance(100)
  expect(other.titles()).toEqual(['Walk', 'Oops'])
  oops.cancel()
  await advance(10_000)
  expect([other.titles(), server.requests]).toEqual([['Walk', ''], ['rename 1 Walk']])
})

it('a serial call does not wait for a delayed one, and the two still go one at a time', async () => {
  const write = byHand()
  const store = makeStore(() => ({ add: effect(write, { serial: true }) }))
  store.now.add.trigger('Bo', { delay: 100 })
  store.now.add.trigger('Cy')
  await advance(1000)
  expect(write.inputs()).toEqual(['Cy'])
  await write.last().resolve()
  expect(write.inputs()).toEqual(['Cy', 'Bo'])
})
