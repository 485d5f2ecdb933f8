import { resetQueries } from 'dogged-query'
import { describe, expect, test, vi } from 'vitest'
import { createJSONStorage } from 'zustand/middleware'
import { advance, flush, START, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { createStorage } from '../support/storage'
import { createDevice, settle } from './device'

withFakeClock()

describe.each([0, 40])('with a storage that takes %i ms', (latency) => {
  test('each owner gets back their own values, and never sees those of another', async () => {
    const device = createDevice({ latency })
    const page = await device.visit()
    const seen = new Set()
    page.store.subscribe(({ userId, inbox }) => inbox.value && seen.add(`${userId}: ${inbox.value}`))
    page.now.inbox.setValue('unsaved words of ann')
    page.store.setState({ userId: 'bob' })
    await settle()
    device.server.isUp = false
    for (const wait of [0, 20, 50, 1000]) {
      for (const userId of ['ann', 'bob']) {
        page.store.setState({ userId })
        await advance(wait)
      }
    }
    expect([...seen]).toEqual(['ann: unsaved words of ann', 'bob: inbox 1 for bob'])
    expect(page.now.inbox.value).toBe('inbox 1 for bob')
  })

  test("a write that ends after the owner has changed is not saved as the next one's", async () => {
    const device = createDevice({ latency })
    const page = await device.visit()
    page.now.send.trigger('hello')
    await flush()
    device.server.isUp = false
    page.store.setState({ userId: 'bob' })
    page.send.last.resolve()
    await settle()
    expect([...device.storage.texts.keys()].filter((key) => key.includes('bob'))).toEqual([])
  })

  test('nothing is saved or restored for nobody, until the first owner inherits it', async () => {
    const device = createDevice({ latency })
    const page = device.open({ userId: null })
    await page.now.letter.at(1).load()
    await settle()
    expect(device.storage.texts.size).toBe(0)
    page.store.setState({ userId: 'ann' })
    await settle()
    expect(device.holds('letter 1')).toBe(true)
    page.store.setState({ userId: null })
    expect((await device.offline()).now.letter.at(1).value).toBeUndefined()
  })

  test.each([
    ['resetQueries', (page) => page.logOut()],
    ["Zustand's reset", ({ store }) => store.setState(store.getInitialState(), true)],
  ])("%s erases every owner's entries, those on their way too", async (_name, logOut) => {
    const device = createDevice({ latency })
    const page = await device.visit()
    page.store.setState({ userId: 'bob' })
    await settle()
    page.now.letter.at(1).setValue('being written for bob')
    await advance(250 + latency)
    page.now.letter.at(2).setValue('unsaved for bob')
    device.server.isUp = false
    logOut(page)
    await settle()
    expect([device.holds('for ann'), device.holds('for bob'), page.now.inbox.value]).toEqual([
      false,
      false,
      undefined,
    ])
    expect(page.onLogout).not.toHaveBeenCalled()
  })

  test.each([0, 20, 50])('a logout %i ms after the page has opened lets no saved value in', async (wait) => {
    const device = createDevice({ latency })
    await device.visit()
    device.server.isUp = false
    const page = device.open()
    await advance(wait)
    resetQueries(page.store)
    await settle()
    expect([page.now.inbox.value, page.late().value, device.holds('for ann')]).toEqual([
      undefined,
      undefined,
      false,
    ])
  })

  test('another tab follows a logout once, with no syncTabs', async () => {
    const device = createDevice({ latency })
    const [first, second] = [await device.visit(), await device.visit()]
    first.logOut()
    await settle()
    expect([second.now.userId, second.now.inbox.value]).toEqual([null, 'inbox 1 for null'])
    expect([first.onLogout.mock.calls.length, second.onLogout.mock.calls.length]).toEqual([0, 1])
  })

  test('a tab that wakes after somebody else has signed in clears itself, and leaves them signed in', async () => {
    const device = createDevice({ latency })
    const [first, second] = [await device.visit(), await device.visit()]
    device.browser.holdMessages()
    first.logOut()
    await advance(60_000)
    first.store.setState({ userId: 'bob' })
    second.thaw()
    await settle()
    expect([second.onLogout.mock.calls.length, second.now.inbox.value]).toEqual([1, 'inbox 1 for bob'])
    expect(JSON.parse(device.local.getItem('mail')).state.userId).toBe('bob')
  })

  test.each([
    ['wakes', (page) => page.thaw()],
    ['has something to save', (page) => page.now.inbox.setValue('more for ann')],
    ['needs another entry', (page) => page.now.letter.at(1).load()],
  ])('a tab that has missed the message follows when it %s', async (_name, act) => {
    const device = createDevice({ latency })
    const [first, second] = [await device.visit(), await device.visit()]
    device.browser.holdMessages()
    first.logOut()
    await settle()
    expect(second.now.userId).toBe('ann')
    act(second)
    await settle()
    expect([second.now.userId, device.holds('for ann')]).toEqual([null, false])
  })

  test('what such a tab writes as it closes is never shown, and the next page deletes it', async () => {
    const device = createDevice({ latency })
    const [first, second] = [await device.visit(), await device.visit()]
    device.browser.holdMessages()
    first.logOut()
    await settle()
    second.now.inbox.setValue('last words of ann')
    second.freeze()
    await settle()
    first.store.setState({ userId: 'ann' })
    const page = await device.offline()
    expect([page.now.inbox.value, device.holds('last words')]).toEqual([undefined, false])
  })

  test.each([0, -3_600_000])(
    'a page that opens after a logout, with the clock moved by %i ms, logs nobody out and saves as usual',
    async (shift) => {
      const device = createDevice({ latency })
      const first = await device.visit()
      first.logOut()
      first.store.setState({ userId: 'bob' })
      await settle()
      first.stop()
      vi.setSystemTime(Date.now() + shift)
      device.server.edition = 2
      const second = await device.visit()
      expect(second.onLogout).not.toHaveBeenCalled()
      expect((await device.offline()).now.inbox.value).toBe('inbox 2 for bob')
    },
  )
})

describe('a tab that follows a logout', () => {
  test('does not write the old token back, though its onLogout clears only another field', async () => {
    const device = createDevice()
    const first = await device.visit()
    first.store.setState({ draft: 'Dear' })
    const second = await device.visit({ onLogout: () => second.store.setState({ draft: '' }) })
    first.logOut()
    await settle()
    expect(device.local.getItem('mail')).toBe('{"state":{"userId":null,"draft":""},"version":0}')
  })

  test('fetches nothing as the old user while a slow persist is read again', async () => {
    captureConsole('warn')
    const device = createDevice()
    const slow = { ...device.local, getItem: (name) => sleep(300).then(() => device.local.getItem(name)) }
    const first = await device.visit()
    const second = await device.visit({ persistOptions: { storage: createJSONStorage(() => slow) } })
    first.logOut()
    await settle()
    expect(second.read.calls.map(({ context }) => context.state.userId)).toEqual(['ann', null])
  })

  test('leaves alone what the next user has saved since', async () => {
    const device = createDevice()
    const [first, second] = [await device.visit(), await device.visit()]
    const release = device.browser.holdMessages()
    first.logOut()
    first.store.setState({ userId: 'bob' })
    await settle()
    release()
    await settle()
    expect([second.onLogout.mock.calls.length, device.holds('for ann'), device.holds('for bob')]).toEqual([
      1,
      false,
      true,
    ])
  })

  test('may call resetQueries from onLogout, which is no second logout', async () => {
    const device = createDevice()
    const first = await device.visit()
    const second = await device.visit({ onLogout: () => sleep(100).then(() => second.logOut()) })
    first.logOut()
    await settle()
    expect([first.onLogout.mock.calls.length, second.onLogout.mock.calls.length]).toEqual([0, 1])
  })

  test('goes on loading when onLogout throws', async () => {
    const errors = captureConsole('error')
    const device = createDevice()
    const first = await device.visit()
    const second = await device.visit({ onLogout: () => JSON.parse('') })
    first.logOut()
    await settle()
    expect([second.now.inbox.value, errors.length]).toEqual(['inbox 1 for null', 1])
  })
})

test('a tab with a storage of its own does not follow', async () => {
  const device = createDevice()
  const [first, second] = [await device.visit(), await device.visit({ saving: { storage: createStorage() } })]
  first.logOut()
  await settle()
  expect(second.now.inbox).toMatchObject({ value: 'inbox 1 for ann', updatedAt: START + 1000 })
})

test('a logout holds though the page closes before a storage of texts has been emptied', async () => {
  captureConsole('warn')
  const device = createDevice()
  const first = await device.visit()
  device.storage.fault = (method) => method === 'del' && new Error('The page has gone')
  device.server.isUp = false
  resetQueries(first.store)
  await settle()
  expect(device.holds('for ann')).toBe(true)
  device.storage.fault = undefined
  expect([(await device.offline()).now.inbox.value, device.holds('for ann')]).toEqual([undefined, false])
})

test("it works on React Native's terms, with no localStorage, channel or lock", async () => {
  const device = createDevice()
  vi.stubGlobal('navigator', { product: 'ReactNative' })
  vi.stubGlobal('BroadcastChannel', undefined)
  await device.visit()
  const page = await device.offline()
  expect(page.now.inbox.value).toBe('inbox 1 for ann')
  page.logOut()
  await settle()
  expect(device.holds('for ann')).toBe(false)
})
