import { field, query, resetQueries } from 'dogged-query'
import { syncTabs } from 'dogged-query/tabs'
import { describe, expect, test, vi } from 'vitest'
import { persist } from 'zustand/middleware'
import { advance, sleep } from '../support/clock'
import { storeOf } from '../support/store'
import { createSite, LATENCY, settle, withTabs } from './site'

withTabs()

const DAY = 86_400_000
const owner = (state) => state.user
const setClock = (step) => vi.setSystemTime(Date.now() + step)

function createMailSite() {
  const site = createSite()
  const mail = field('mail', query({ fetch: site.endpoint('mail', ({ state }) => `to ${state.user}`) }))
  function signIn(user, onLogout?) {
    const tab = site.openTab(undefined, { owner, onLogout }, { user })
    const shown = new Set()
    tab.get(mail).watch(({ value }) => value && shown.add(value))
    return { ...tab, shown: () => [...shown] }
  }
  return { ...site, mail, signIn }
}

describe('tabs of different owners', () => {
  test('share no value, no invalidation and no turn', async () => {
    const { signIn, mail, server } = createMailSite()
    const tabs = ['ann', 'bob', 'ann', null].map((user) => signIn(user))
    // A newcomer waits 100 ms for a welcome.
    await advance(100 + LATENCY)
    expect(server.requests).toHaveLength(3)
    tabs[1].get(mail).markStale()
    tabs[0].get(mail).setValue('read by ann')
    await settle()
    const ofAnn = ['to ann', 'read by ann']
    expect(tabs.map((tab) => tab.shown())).toEqual([ofAnn, ['to bob'], ofAnn, ['to null']])
    expect(server.requests).toHaveLength(4)
  })

  test("take nothing that was on its way to the last owner, and get the next one's values", async () => {
    const { signIn, mail, server } = createMailSite()
    const [ann, other] = [signIn('ann'), signIn('ann'), signIn('bob')]
    await settle()
    server.requests.length = 0
    ann.get(mail).setValue('a secret')
    other.store.setState({ user: 'bob' })
    await settle()
    expect([other.shown(), ann.get(mail).value]).toEqual([['to ann', 'to bob'], 'a secret'])
  })

  test("send no edit of the last owner's under the next one's name", async () => {
    const { signIn, mail } = createMailSite()
    const [tab, bob] = [signIn('ann'), signIn('bob')]
    await settle()
    tab.get(mail).watch(({ value }) => value === 'a secret' && tab.store.setState({ user: 'bob' }))
    tab.get(mail).setValue('a secret')
    await settle()
    expect(bob.shown()).toEqual(['to bob'])
  })

  test('all follow a logout, and fetch nothing until `onLogout` has run', async () => {
    const { signIn } = createMailSite()
    const ann = signIn('ann')
    const bob = signIn('bob', () => bob.store.setState({ user: null }))
    await settle()
    resetQueries(ann.store)
    await settle()
    expect([bob.store.getState().user, bob.shown()]).toEqual([null, ['to bob', 'to null']])
  })
})

test('tabs in which nobody is signed in share nothing, since a value may be that of the first owner to come', async () => {
  const { signIn, mail, server } = createMailSite()
  const tabs = [signIn(null), signIn(null)]
  await advance(LATENCY)
  expect(server.requests).toHaveLength(2)
  tabs[0].get(mail).setValue('to ann')
  await settle()
  tabs.push(signIn(null))
  await settle()
  expect(tabs.map((tab) => tab.shown())).toEqual([['to null', 'to ann'], ['to null'], ['to null']])
})

test('a tab takes the values of its owner once `persist` has said who that is', async () => {
  const { signIn, mail, server } = createMailSite()
  signIn('ann')
  signIn('bob')
  await settle()
  const storage = {
    getItem: () => sleep(1000).then(() => ({ state: { user: 'bob' }, version: 0 })),
    setItem() {},
    removeItem() {},
  }
  const store = storeOf(
    persist(() => ({ user: 'ann' }), { name: 'kennel', storage }),
    { owner },
  )
  syncTabs(store, { name: 'kennel' })
  await settle()
  expect(mail(store.getState()).value).toBeUndefined()
  await advance(1000)
  expect([mail(store.getState()).value, server.requests.length]).toEqual(['to bob', 2])
})

test.each([0, -DAY])(
  'a tab that has missed a logout follows it when it thaws, with the clock moved by %i',
  async (step) => {
    const { signIn, mail, newPage, holdMessages, channels } = createMailSite()
    const first = signIn('ann')
    const ofFirst = new Set(channels)
    const page = newPage()
    const onLogout = vi.fn()
    const away = signIn('ann', onLogout)
    await settle()
    setClock(step)
    away.get(mail).setValue('a secret')
    page.freeze()
    const releases = [...channels].filter((one) => !ofFirst.has(one)).map((one) => holdMessages(one))
    await settle()
    resetQueries(first.store)
    await settle()
    for (const release of releases) release({ areLost: true })
    const shown = []
    first.get(mail).watch(({ value }) => shown.push(value))
    away.get(mail).setValue('another secret')
    page.thaw()
    await settle()
    expect([away.get(mail).value, onLogout.mock.calls.length]).toEqual(['to ann', 1])
    expect(shown).not.toContain('another secret')
  },
)

describe.each([
  ['set back by an hour', () => {}, -3_600_000],
  ['once a day ahead', () => setClock(DAY), -DAY],
])('with a clock that was %s', (_, before, step) => {
  async function afterTheStep() {
    const site = createSite()
    before()
    const onLogout = vi.fn()
    const old = site.openTab({ onLogout })
    await settle()
    resetQueries(site.openTab().store)
    await settle()
    old.get(site.count).watch()
    await settle()
    setClock(step)
    const young = site.openTab({ onLogout })
    await settle()
    onLogout.mockClear()
    return { ...site, old, young, onLogout }
  }

  test('a later fetch or edit wins, whichever tab makes it', async () => {
    const { old, young, count, server } = await afterTheStep()
    const values = () => [old, young].map((tab) => tab.get(count).value)
    expect(values()).toEqual([2, 2])
    server.dogs.pop()
    young.get(count).trigger()
    await settle()
    expect(values()).toEqual([1, 1])
    for (const [value, tab] of [old, young, old].entries()) {
      tab.get(count).setValue(value + 10)
      await settle()
      expect(values()).toEqual([value + 10, value + 10])
    }
  })

  test('an invalidation costs one request', async () => {
    const { old, young, count, server } = await afterTheStep()
    server.dogs.pop()
    server.requests.length = 0
    young.get(count).markStale()
    await advance(10_000)
    expect([old.get(count).value, young.get(count).value, server.requests]).toEqual([1, 1, ['count']])
  })

  test.each(['old', 'young'])('a logout in the %s tab reaches the other, once', async (which) => {
    const site = await afterTheStep()
    site.server.isDown = true
    resetQueries(site[which].store)
    await settle()
    expect([site.old, site.young].map((tab) => tab.get(site.count).value)).toEqual([undefined, undefined])
    expect(site.onLogout).toHaveBeenCalledTimes(1)
  })

  test('a tab that opens takes an earlier logout for no news, and its values are heard', async () => {
    const { openTab, old, count, onLogout } = await afterTheStep()
    const tab = openTab({ onLogout })
    await settle()
    tab.get(count).setValue(9)
    await settle()
    expect([old.get(count).value, onLogout.mock.calls]).toEqual([9, []])
  })
})
