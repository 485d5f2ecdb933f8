import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { launchChromium, openProfile } from './chromium.js'
import { startServer } from './server.js'

let browser = null
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

async function openOrigin(headers = {}) {
  const api = Object.assign(await startServer('saving-page.js'), { headers })
  return { api, openTab: await openProfile(browser, api.url) }
}

const signIn = (tab, user) => tab.run((userId) => app.store.setState({ userId }), user)

async function readFirstLetter(tab, user = 'ann') {
  await tab.run(() => app.read(1))
  await tab.poll(() => app.text(1)).toBe(`/letters/1 to ${user}`)
}

/** Ann has her first letter on screen, and in IndexedDB. */
async function annReading() {
  const origin = await openOrigin()
  const tab = await origin.openTab()
  await signIn(tab, 'ann')
  await readFirstLetter(tab)
  await tab.poll(() => app.stored()).toContain('/letters/1 to ann')
  return { ...origin, tab }
}

it('a reload offline shows values with their Dates, also one that gcTime had dropped', async () => {
  const { api, tab } = await annReading()
  await tab.run(() => app.letter(2).load())
  const cached = () => app.store.getState().letter.entries().length
  await tab.poll(cached).toBe(1)
  api.isReadable = false
  await tab.load()
  expect(await tab.run(() => [app.text(1), app.letter(2).value.sentAt.toISOString()])).toEqual([
    '/letters/1 to ann',
    '1970-01-01T00:00:00.000Z',
  ])
  await tab.poll(cached).toBe(0)
  await tab.run(() => app.read(2))
  await tab.poll(() => app.text(2)).toBe('/letters/2 to ann')
})

it('a value that is set in the tick of a redirect is saved', async () => {
  const { api, tab } = await annReading()
  await tab.run(() => {
    app.letter(1).setValue({ text: 'read' })
    location.assign(`${location.origin}/sign-in`)
  })
  await tab.poll(() => document.body?.textContent).toBe('Sign in')
  api.isReadable = false
  await tab.load()
  expect(await tab.run(() => app.text(1))).toBe('read')
})

describe('no query is stopped by a database that is', () => {
  it('full, where the oldest values make room', async () => {
    const { openTab } = await openOrigin()
    const tab = await openTab()
    await tab.limitStorage(1_000_000)
    await tab.load()
    await signIn(tab, 'ann')
    const setNoise = (id, length) => {
      const text = Array.from({ length }, () => Math.random().toString(36).slice(2, 12)).join('')
      app.letter(id).setValue({ text: `noise ${id} ${text}` })
    }
    for (let id = 10; id < 18; id++) {
      await tab.run(setNoise, id, 20_000)
      await expect
        .poll(() => tab.run(async (mark) => (await app.stored()).includes(mark), `noise ${id}`))
        .toBe(true)
    }
    expect(await tab.run(async () => (await app.stored()).includes('noise 10'))).toBe(false)
    await tab.run(setNoise, 99, 300_000)
    await tab.poll(() => app.warnings).toEqual([expect.stringContaining('QuotaExceededError')])
    await readFirstLetter(tab)
  })

  it('denied', async () => {
    const { openTab } = await openOrigin({
      'content-security-policy': 'sandbox allow-scripts',
      'access-control-allow-origin': '*',
    })
    const tab = await openTab()
    await signIn(tab, 'ann')
    await readFirstLetter(tab)
    await tab.run(() => app.logOut())
    const own = (await tab.run(() => app.warnings)).filter((line) => line.startsWith('dogged-query'))
    expect(own).toEqual([expect.stringContaining('SecurityError')])
  })

  it.each([
    ['deleted', (tab) => tab.run(() => app.deleteDatabase())],
    ['closed by the browser', (tab) => tab.wipeIndexedDb()],
  ])('%s, and saving goes on', async (_name, lose) => {
    const { tab } = await annReading()
    await lose(tab)
    await tab.run(() => app.read(2))
    await tab.poll(() => app.text(2)).toBe('/letters/2 to ann')
    await tab.poll(() => app.stored()).toContain('/letters/2')
  })
})

describe('a logout holds against', () => {
  /** With the server down, whatever shows for Ann has come from the storage. */
  async function expectNothingStored(api, tab) {
    api.isReadable = false
    await tab.load()
    expect(await tab.run(() => app.store.getState().userId)).toBe(null)
    await signIn(tab, 'ann')
    await tab.load()
    expect(await tab.run(async () => [app.text(1), (await app.stored()).includes('to ann')])).toEqual([
      null,
      false,
    ])
  }

  const hasFollowed = (tab) =>
    tab.poll(() => [app.store.getState().userId, app.text(1)]).toEqual([null, null])

  it('a second tab', async () => {
    const { api, tab, openTab } = await annReading()
    const second = await openTab()
    await readFirstLetter(second)
    await tab.run(() => app.logOut())
    await hasFollowed(second)
    await second.run(() => app.store.setState({ theme: 'dark' }))
    await expectNothingStored(api, second)
  })

  it('a frozen tab, also after localStorage.clear()', async () => {
    const { api, tab, openTab } = await annReading()
    const frozen = await openTab()
    await readFirstLetter(frozen)
    await frozen.freeze()
    await tab.run(() => {
      app.logOut()
      localStorage.clear()
    })
    await tab.close()
    await frozen.thaw()
    await hasFollowed(frozen)
    await expectNothingStored(api, frozen)
  })

  it.each([false, true])('Back, with localStorage cleared: %s', async (clears) => {
    const { tab } = await annReading()
    await tab.run(() => location.assign(`${location.origin}/?settings`))
    await tab.poll(() => !!window.app && location.search).toBe('?settings')
    await tab.run((clears) => {
      // Chromium drops a cached page that is sent a message, which would leave nothing to test.
      BroadcastChannel.prototype.postMessage = () => {}
      app.logOut()
      if (clears) localStorage.clear()
      history.back()
    }, clears)
    await tab.poll(() => !!window.app?.shownOnReturn).toBe(true)
    await hasFollowed(tab)
    if (!clears) expect(await tab.run(() => app.shownOnReturn)).toEqual([null])
  })

  it('localStorage.clear() and a redirect in the same tick', async () => {
    const { api, tab } = await annReading()
    await tab.run(() => {
      app.letter(1).setValue({ text: 'unsaved words to ann' })
      app.logOut()
      localStorage.clear()
      location.assign(`${location.origin}/sign-in`)
    })
    await tab.poll(() => document.body?.textContent).toBe('Sign in')
    await expectNothingStored(api, tab)
  })

  it('a redirect from a page that has not yet opened the database', async () => {
    const { api, tab } = await annReading()
    await tab.run(() => location.assign(`${location.origin}/?bye#log-out`))
    await tab.poll(() => document.body?.textContent).toBe('Sign in')
    await expectNothingStored(api, tab)
  })
})
