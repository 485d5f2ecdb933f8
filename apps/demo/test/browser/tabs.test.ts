import { expect, test } from 'vitest'
import {
  button,
  cards,
  eventually,
  fillIn,
  openLoaded,
  pickFault,
  recordTexts,
  status,
  typeInto,
} from './reading'
import { expectTicking, openClock, TRANSPORTS } from './reading-clock'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test('three tabs that show one list refetch it once after a dog is admitted in one of them', async () => {
  const demo = await runDemo()
  const tabs = [await openLoaded(demo), await openLoaded(demo), await openLoaded(demo)]
  const readsBefore = demo.readsOf('/dogs').length

  // The last tab is in front already. Another might refetch on getting the focus.
  await fillIn(tabs[2], 'Name', 'Blizzard')
  await expect.poll(() => demo.readsOf('/dogs').length).toBeGreaterThan(readsBefore)
  for (const tab of tabs) {
    await eventually(cards(tab).first()).toBe('BlizzardCorgi')
    await eventually(status(tab, 'Outbox')).toBe('No edits waiting')
    await eventually(status(tab, 'List')).toContain('Loaded')
  }
  expect(demo.readsOf('/dogs')).toHaveLength(readsBefore + 1)
})

test('a treat given in each of two tabs shows twice in both, and never more', async () => {
  const demo = await runDemo()
  const countsOf = await recordTexts(demo.context, '[aria-label=Treats]')
  const tabs = [await openLoaded(demo, '#/dogs/400'), await openLoaded(demo, '#/dogs/400')]
  for (const tab of tabs) await button(tab, 'Give a treat').click()

  await expect.poll(demo.report).toMatchObject({ writesApplied: 2 })
  for (const tab of tabs) {
    await eventually(status(tab, 'Outbox')).toBe('No edits waiting')
    await eventually(cards(tab).first()).toContain('2 treats')
    expect(await countsOf(tab)).toEqual(['0 treats', '1 treat', '2 treats'])
  }
})

test.each(TRANSPORTS)(
  'of three tabs one holds the request, and when it closes the other two keep ticking: $transport',
  async ({ transport, path }) => {
    const demo = await runDemo()
    const holder = await openClock(demo, transport)
    const others = [await openClock(demo, transport), await openClock(demo, transport)]
    const requestingTabs = () => [...new Set(demo.requestsTo(path).map((request) => request.frame().page()))]
    const holdersAmong = (tabs) =>
      Promise.all(tabs.map(async (tab) => (await status(tab, 'Holder').textContent()).startsWith('This tab')))

    expect(await holdersAmong([holder, ...others])).toEqual([true, false, false])
    expect(requestingTabs()).toHaveLength(1)

    await holder.close()
    await Promise.all(others.map(expectTicking))
    expect((await holdersAmong(others)).sort()).toEqual([false, true])
    expect(requestingTabs()).toHaveLength(2)
  },
)

test('a tab that does not hold the request hears of the outage from the one that does', async () => {
  const demo = await runDemo()
  await openClock(demo)
  const follower = await openClock(demo)
  await pickFault(follower, '503')
  await eventually(status(follower, 'Connection')).toContain('Waiting The tab that holds the request')
  await pickFault(follower, 'Healthy')
  await eventually(status(follower, 'Connection')).toBe('Online')
})

test('a schedule that is applied in one tab is followed by whichever tab holds the request', async () => {
  const demo = await runDemo()
  const tabs = [await openClock(demo), await openClock(demo)]
  await typeInto(tabs[0].getByLabel('retryIntervals'), '50, 100')
  await fillIn(tabs[0], 'maxRetries', '2')
  await eventually(status(tabs[1], 'Schedule')).toContain('[50, 100], stopping after retry 2')
  await Promise.all(tabs.map(expectTicking))

  await pickFault(tabs[0], 'Down')
  const states = () =>
    Promise.all(tabs.map((tab) => status(tab, 'Connection').locator('strong').textContent()))
  await expect.poll(async () => (await states()).sort()).toEqual(['Stopped', 'Waiting'])

  const follower = tabs[(await states()).indexOf('Waiting')]
  await pickFault(follower, 'Healthy')
  await button(follower, 'Retry now').click()
  await expect.poll(states).toEqual(['Online', 'Online'])
})
