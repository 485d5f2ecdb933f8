import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { launchChromium, openProfile } from './chromium.js'
import { startServer } from './server.js'

let browser = null
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

async function openOrigin() {
  const api = await startServer()
  return { api, openTab: await openProfile(browser, api.url) }
}

/** Makes the calls, and waits until they are stored. */
async function queue(tab, ...names) {
  await tab.run((inputs) => app.add(inputs), names)
  await tab.poll(() => app.stored()).toContain(names.at(-1))
}

const saved = () => app.saved()

describe('two tabs', () => {
  it('share one queue: each shows every call, and each call is applied once and in order', async () => {
    const { api, openTab } = await openOrigin()
    const tabs = [await openTab(), await openTab()]
    api.statusOf = () => 522
    for (const [index, name] of ['Al', 'Bo', 'Cy', 'Di'].entries()) await queue(tabs[index % 2], name)
    for (const tab of tabs) await tab.poll(() => app.now.dogs.value).toEqual(['Al', 'Bo', 'Cy', 'Di'])
    api.statusOf = (name) => name === 'Cy' && 422
    await tabs[0].poll(() => app.told).toEqual(['saved Al', 'Cy: 422'])
    await tabs[1].poll(() => app.told).toEqual(['saved Bo', 'saved Di'])
    for (const tab of tabs) await tab.poll(() => app.now.dogs.value).toEqual(['Al', 'Bo', 'Di'])
    expect([api.dogs, api.posts.filter((name) => name !== 'Al')]).toEqual([
      ['Al', 'Bo', 'Di'],
      ['Bo', 'Cy', 'Di'],
    ])
    expect(await tabs[0].run(() => app.stored())).toEqual([])
  })

  it('both list a parked call, also after a reload, and either can retry it', async () => {
    const { api, openTab } = await openOrigin()
    const [first, second] = [await openTab(), await openTab()]
    const parked = () => app.now.add.parked.map(({ input, error }) => [input, error.status])
    api.statusOf = () => 500
    await queue(first, 'Bo')
    await first.poll(parked).toEqual([['Bo', 500]])
    await second.load()
    expect(await second.run(parked)).toEqual([['Bo', 500]])
    api.statusOf = () => undefined
    await second.run(() => app.now.add.parked[0].retry())
    await first.poll(() => [app.now.add.parked, app.now.dogs.value]).toEqual([[], ['Bo']])
    expect(await first.run(() => app.stored())).toEqual([])
  })

  it('lose no call when IndexedDB is wiped and the one that was sending closes', async () => {
    const { api, openTab } = await openOrigin()
    const sender = await openTab()
    api.statusOf = () => new Promise(() => {})
    await queue(sender, 'Al')
    await expect.poll(() => api.posts).toEqual(['Al'])
    // Only now, or it might be the one that takes the lock.
    const other = await openTab()
    await queue(other, 'Bo')
    await other.wipeIndexedDb()
    api.statusOf = () => undefined
    await sender.close()
    await other.poll(() => app.told).toEqual(['saved Al', 'saved Bo'])
    expect(api.dogs).toEqual(['Al', 'Bo'])
  })

  it('each save their own keys, and one that reloads while the server is down has them all', async () => {
    const { api, openTab } = await openOrigin()
    const [first, second] = [await openTab(), await openTab()]
    await first.run(() => app.now.letter.at(1).load())
    await second.poll(saved).toContain('/letters/1')
    await second.run(() => app.now.letter.at(2).load())
    await first.poll(saved).toContain('/letters/2')
    api.isReadable = false
    await first.load()
    const shown = () => [app.now.letter.at(1).value, app.now.letter.at(2).value]
    expect(await first.run(shown)).toEqual(['/letters/1 to ann', '/letters/2 to ann'])
  })
})

describe('a logout with a redirect in the same tick', () => {
  const names = Array.from({ length: 200 }, (_, index) => `dog ${index}`)

  async function annWithQueuedWrites() {
    const origin = await openOrigin()
    const tab = await origin.openTab()
    origin.api.statusOf = () => 503
    await tab.run(() =>
      app.now.letter
        .at(1)
        .load()
        .then(() => void app.store.setState({ token: 'ann' })),
    )
    await queue(tab, ...names)
    await tab.poll(saved).toContain('to ann')
    return { ...origin, tab }
  }

  async function leave(tab) {
    await tab.run(() => {
      app.logOut()
      location.assign(`${location.origin}/sign-in`)
    })
    await tab.poll(() => document.body?.textContent).toBe('Sign in')
  }

  /** The next user's write goes last, so once that is applied, any of the last user's would have been. */
  async function expectNothingOfAnn(api, tab) {
    Object.assign(api, { user: 'bob', statusOf: () => undefined })
    await tab.load()
    await tab.run(() => app.now.add.trigger('Bo'))
    expect(api.dogs).toEqual(['Bo'])
    await tab.poll(() => app.stored()).toEqual([])
    expect(await tab.run(saved)).not.toContain('ann')
  }

  it('leaves no value, token or write for the next user', async () => {
    const { api, tab } = await annWithQueuedWrites()
    await leave(tab)
    await expectNothingOfAnn(api, tab)
  })

  it('is not undone by another tab that goes on saving', async () => {
    const { api, tab, openTab } = await annWithQueuedWrites()
    const idle = await openTab()
    await leave(tab)
    await idle.poll(() => app.now.add.pending).toEqual([])
    await idle.poll(saved).not.toContain('ann')
    await idle.run(() => {
      app.now.letter.at(1).update((text) => `${text}, read`)
      app.store.setState({ theme: 'dark' })
    })
    await tab.poll(() => localStorage.getItem('app')).toContain('dark')
    await expectNothingOfAnn(api, tab)
  })

  it("is not undone by a tab that was frozen, which leaves the next user's writes alone", async () => {
    const { api, tab, openTab } = await annWithQueuedWrites()
    const frozen = await openTab()
    await frozen.freeze()
    await leave(tab)
    await tab.load()
    await queue(tab, 'Al')
    await tab.close()
    api.statusOf = () => undefined
    await frozen.thaw()
    await frozen.poll(() => [app.wasFrozen, app.told]).toEqual([true, ['saved Al']])
    expect(api.dogs).toEqual(['Al'])
  })
})

it('a frozen tab lets another send, and learns how each call ended when it thaws', async () => {
  const { api, openTab } = await openOrigin()
  const frozen = await openTab()
  api.statusOf = () => new Promise(() => {})
  await queue(frozen, 'Al')
  await expect.poll(() => api.posts).toEqual(['Al'])
  const other = await openTab()
  api.statusOf = () => undefined
  await frozen.freeze()
  await other.run(() => app.now.add.trigger('Bo'))
  expect(api.dogs).toEqual(['Al', 'Bo'])
  await frozen.thaw()
  await frozen.poll(() => [app.wasFrozen, app.now.add.status, app.told]).toEqual([true, 'success', []])
  expect(await other.run(() => app.told)).toEqual(['saved Al', 'saved Bo'])
  await frozen.run(() => app.now.add.trigger('Cy'))
  await frozen.poll(() => app.now.dogs.value).toEqual(['Al', 'Bo', 'Cy'])
  expect(api.posts).toEqual(['Al', 'Al', 'Bo', 'Cy'])
})

it('a tab that freezes while it stores a call does not keep another out of the storage', async () => {
  const { api, openTab } = await openOrigin()
  const [frozen, other] = [await openTab(), await openTab()]
  await frozen.run(() => document.addEventListener('freeze', () => app.add(['Al'])))
  await frozen.freeze()
  // Were its transaction left open, Chromium would abort it after a minute, and the call would be lost.
  await other.run(() => app.now.add.trigger('Bo'))
  await frozen.thaw()
  const told = async () => [...(await frozen.run(() => app.told)), ...(await other.run(() => app.told))]
  await expect.poll(async () => (await told()).toSorted()).toEqual(['saved Al', 'saved Bo'])
  expect(api.dogs.toSorted()).toEqual(['Al', 'Bo'])
})
