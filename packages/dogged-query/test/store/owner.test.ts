import { effect, field, query, queryFamily, records, resetQueries } from 'dogged-query'
import { describe, expect, test, vi } from 'vitest'
import { createJSONStorage, persist } from 'zustand/middleware'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual, recorded } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

const owner = (state) => state.userId

function mailbox(userId, wrap = (creator) => creator) {
  const read = recorded(async () => ({ id: 1, text: `mail for ${store.getState().userId}` }))
  const send = manual()
  const creator = () => ({
    userId,
    mails: records((mail: { id: number }) => mail.id),
    inbox: query({ fetch: read, holds: (mail, { state, hold }) => hold(state.mails, mail) }),
    letter: queryFamily(async (id) => `letter ${id}`),
    send: effect(send, { serial: true }),
  })
  const store = storeOf(wrap(creator), { owner })
  store.getState().inbox.watch()
  return { store, read, send, text: () => store.getState().inbox.value?.text }
}

describe('when the owner changes', () => {
  test.each(['bob', null])(
    "to %s, nothing of the last one's shows, from that same update on",
    async (next) => {
      const { store, text } = mailbox('ann')
      await store.getState().letter.at(1).load()
      await flush()
      const seen = []
      store.subscribe((s) => seen.push([s.userId, s.inbox.value, s.mails.at(1).value, s.letter.at(1).value]))
      store.setState({ userId: next })
      expect(seen).toEqual([[next, undefined, undefined, undefined]])
      await flush()
      expect(text()).toBe(`mail for ${next}`)
    },
  )

  test("a reply to the last one's request is dropped", async () => {
    const fetcher = manual()
    const store = storeOf(() => ({ userId: 'ann', inbox: query(fetcher) }), { owner })
    store.getState().inbox.watch()
    await flush()
    store.setState({ userId: 'bob' })
    fetcher.calls[0].resolve("Ann's mail")
    await flush()
    expect([store.getState().inbox.value, fetcher.calls.length]).toEqual([undefined, 2])
  })

  test("the last one's calls fail, and those that waited are never sent", async () => {
    const { store, send } = mailbox('ann')
    const calls = ['first', 'second'].map((text) => track(store.getState().send.trigger(text)))
    await flush()
    store.setState({ userId: 'bob' })
    send.last.resolve()
    await flush()
    expect(calls.map((call) => call.error?.name)).toEqual(['AbortError', 'AbortError'])
    expect(send.calls).toHaveLength(1)
  })

  test('an id that is only written another way is the same owner', async () => {
    const { store, read } = mailbox(7)
    await flush()
    store.setState({ userId: '7' })
    await flush()
    expect(read.calls).toHaveLength(1)
  })
})

describe("a page's first owner", () => {
  test('inherits the calls that were made for nobody, and the values, which go stale', async () => {
    const { store, send, text } = mailbox(null)
    const call = track(store.getState().send.trigger('hello'))
    await flush()
    store.setState({ userId: 'ann' })
    expect(text()).toBe('mail for null')
    send.last.resolve('sent')
    await flush()
    expect([text(), call.value]).toEqual(['mail for ann', 'sent'])
  })

  test('is the only one who inherits', async () => {
    const { store, text } = mailbox('ann')
    store.setState({ userId: null })
    await flush()
    store.setState({ userId: 'bob' })
    expect(text()).toBeUndefined()
  })
})

describe('under persist with a storage that answers later', () => {
  const stored = (delay: number) => (creator) =>
    persist(creator, {
      name: 'app',
      storage: createJSONStorage(() => ({
        getItem: () => sleep(delay).then(() => '{"state":{"userId":"ann"},"version":0}'),
        setItem() {},
        removeItem() {},
      })),
    })

  test('the owner is the stored one, and nothing loads or fails for the default', async () => {
    const { store, read, send, text } = mailbox('guest', stored(500))
    const call = track(store.getState().send.trigger('hello'))
    await advance(500)
    send.last.resolve('sent')
    await flush()
    expect([text(), read.calls.length, call.value]).toEqual(['mail for ann', 1, 'sent'])
  })

  test('after 10 s the state as it is says who the owner is, and a late answer changes that', async () => {
    const { text, store } = mailbox('guest', stored(60_000))
    await advance(10_000)
    expect(text()).toBe('mail for guest')
    const seen = new Set()
    store.subscribe((s) => seen.add(`${s.userId}: ${s.inbox.value?.text}`))
    await advance(50_000)
    expect([...seen]).toEqual(['ann: undefined', 'ann: mail for ann'])
  })
})

test('onLogout does not run for a logout that this tab has made', () => {
  const onLogout = vi.fn()
  resetQueries(storeOf(() => ({ userId: 'ann' }), { owner, onLogout }))
  expect(onLogout).not.toHaveBeenCalled()
})

describe('misuse', () => {
  const me = field(
    'me',
    query(async () => 'ann'),
  )

  test.each([
    ['reads a node', (s) => s.user.value, 'owner must read plain fields only'],
    ['reads a field', (s) => me(s).value, 'owner must read plain fields only'],
    ['gives an object', (s) => s.account, 'owner must give a string, a number or null'],
    ['is no function', 'ann', 'owner must be a function'],
  ])('an owner that %s throws when the store is made', (_name, given, message) => {
    const creator = () => ({ account: { id: 1 }, user: query(async () => 'ann') })
    expect(() => storeOf(creator, { owner: given as never })).toThrow(message)
  })

  test('an owner that throws later is reported, and means nobody', async () => {
    const errors = captureConsole('error')
    const store = storeOf(() => ({ account: { id: 'ann' }, inbox: query(async () => 'mail') }), {
      owner: (s) => s.account.id,
    })
    await store.getState().inbox.load()
    store.setState({ account: null })
    expect([store.getState().account, store.getState().inbox.value, errors.length]).toEqual([
      null,
      undefined,
      1,
    ])
  })
})
