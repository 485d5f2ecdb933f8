import { expect, test } from 'vitest'
import {
  admitAndOpen,
  button,
  cards,
  dogName,
  eventually,
  openLoaded,
  pickFault,
  recordTexts,
  selectedDog,
  skipUntilOutbox,
  status,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test('a deleted dog goes at once from every tab, and Undo in another brings it back with nothing sent', async () => {
  const demo = await runDemo()
  await demo.context.clock.install()
  const tabs = [await openLoaded(demo), await openLoaded(demo, '#/dogs/400')]
  // The time to undo must not run out on a slow machine.
  await demo.context.clock.setFixedTime(Date.now())
  await button(tabs[1], 'Delete').click()
  for (const tab of tabs) {
    await eventually(status(tab, 'Results')).toBe('399 dogs')
    expect(await cards(tab).first().textContent()).toBe('WillowPoodle')
  }

  await button(tabs[0], 'Undo').click()
  await eventually(dogName(tabs[0])).toBe('Banjo')
  for (const tab of tabs) {
    await eventually(status(tab, 'Results')).toBe('400 dogs')
    await eventually(status(tab, 'Outbox')).toBe('No edits waiting')
    expect(await cards(tab).first().textContent()).toBe('BanjoBeagle')
  }
  expect((await demo.report()).writesApplied).toBe(0)
})

test('a deletion made while Down outlasts a reload, loses its Undo in time, and is sent once', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, 'Down')
  await button(page, 'Delete').click()
  await button(page, 'Undo').waitFor()
  await button(page, 'Undo').waitFor({ state: 'detached' })
  await page.reload()
  await eventually(status(page, 'Results')).toBe('399 dogs')

  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(status(page, 'List')).toContain('Loaded')
  expect(await status(page, 'Results').textContent()).toBe('399 dogs')
  expect((await demo.report()).writesApplied).toBe(1)
})

test('a dog that is admitted and deleted while Down leaves no trace', async () => {
  const demo = await runDemo()
  await demo.context.clock.install()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await admitAndOpen(page, 'Blizzard')
  await button(page, 'Delete').click()
  await eventually(status(page, 'Results')).toBe('400 dogs')
  await pickFault(page, 'Healthy')
  await skipUntilOutbox(page, 'No edits waiting')
  await eventually(status(page, 'List')).toContain('Loaded')
  expect(await page.getByRole('main').textContent()).not.toContain('Blizzard')
  expect((await demo.read('/dogs')).total).toBe(400)
})

test('a tab that has the dog open says that it is deleted, and never shows it again', async () => {
  const demo = await runDemo()
  const namesOf = await recordTexts(demo.context, '[aria-label="Selected dog"] h2')
  const tabs = [await openLoaded(demo, '#/dogs/400'), await openLoaded(demo, '#/dogs/400')]
  await button(tabs[1], 'Delete').click()
  await eventually(selectedDog(tabs[0])).toMatch(/has been deleted|no such dog/)
  await eventually(selectedDog(tabs[0])).toContain('no such dog')
  expect((await namesOf(tabs[0])).filter(Boolean)).toEqual(['Banjo'])
})
