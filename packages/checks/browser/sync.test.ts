import { afterAll, beforeAll, expect, it } from 'vitest'
import { launchChromium, openProfile } from './chromium.js'
import { startServer } from './server.js'

let browser = null
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

async function openTabs(count) {
  const api = await startServer('sync-page.js')
  const openTab = await openProfile(browser, api.url)
  const tabs = []
  while (tabs.length < count) tabs.push(await openTab())
  return { api, tabs, openTab }
}

const inAll = (tabs, script) => Promise.all(tabs.map((tab) => tab.run(script)))

it('synced tabs fetch a batch once, and a tab that opens later is given it', async () => {
  const { tabs, openTab } = await openTabs(2)
  const load = () => Promise.all([1, 2, 3].map((id) => app.now.letter.at(id).load()))
  const first = tabs[0].run(load)
  await tabs[0].poll(() => app.requests).toEqual(['letters 1,2,3'])
  expect(await tabs[1].run(load)).toEqual(await first)
  tabs.push(await openTab())
  await tabs[2].poll(() => app.now.letter.at(3).value?.id).toBe(3)
  expect(await inAll(tabs, () => app.requests)).toEqual([['letters 1,2,3'], [], []])
})

it('an edit reaches a synced tab with its Dates', async () => {
  const { tabs } = await openTabs(2)
  await tabs[0].run(() => app.now.dogs.setValue([{ born: new Date(5) }]))
  await tabs[1].poll(() => app.now.dogs.value?.[0].born.getTime()).toBe(5)
})

it('a logout with a redirect in the same tick reaches an open tab and a frozen one', async () => {
  const { tabs } = await openTabs(3)
  await tabs[0].run(() => app.now.dogs.setValue(['Rex']))
  for (const tab of tabs) await tab.poll(() => app.now.dogs.value).toEqual(['Rex'])
  await tabs[2].freeze()
  await tabs[0].run(() => {
    app.logOut()
    location.assign(`${location.origin}/sign-in`)
  })
  await tabs[1].poll(() => [app.now.user, app.now.dogs.status]).toEqual([null, 'idle'])
  await tabs[2].thaw()
  await tabs[2].poll(() => [app.now.user, app.now.dogs.status]).toEqual([null, 'idle'])
})

it('one tab holds a shared poll, and another takes over when it freezes or closes', async () => {
  const { api, tabs } = await openTabs(2)
  const [first, second] = tabs
  async function addDog(name, ...awake) {
    api.dogs.push(name)
    for (const tab of awake) await tab.poll(() => app.now.live.value).toEqual(api.dogs)
  }
  await first.run(() => void app.now.live.watch())
  await addDog('Al', first)
  await second.run(() => void app.now.live.watch())
  await addDog('Bo', first, second)
  expect(await second.run(() => app.requests)).toEqual([])
  await first.freeze()
  await addDog('Cy', second)
  await first.thaw()
  const made = await first.run(() => app.requests.length)
  await addDog('Di', first, second)
  expect(await first.run(() => app.requests.length)).toBe(made)
  await second.close()
  await addDog('Ed', first)
})
