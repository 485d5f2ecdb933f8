import { expect, test } from 'vitest'
import {
  banner,
  button,
  cards,
  diary,
  eventually,
  failures,
  fillIn,
  openLoaded,
  pickFault,
  recordTexts,
  status,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test('three edits made offline stay on screen through a reload and a second tab, and arrive once each, in order', async () => {
  const demo = await runDemo()
  const diariesOf = await recordTexts(demo.context, '[aria-label=Diary]')
  const first = await demo.openTab('#/dogs/400')
  await eventually(status(first, 'Dog')).toContain('Loaded')

  await pickFault(first, 'Down')
  for (const note of ['Sat. ', 'Stayed. ', 'Rolled over.']) await fillIn(first, 'A note for the diary', note)
  await eventually(banner(first)).toContain('Offline')
  const wholeDiary = 'Sat.Stayed.Rolled over.'
  expect(await diariesOf(first)).toEqual(['', 'Sat.', 'Sat.Stayed.', wholeDiary])

  await first.reload()
  const second = await demo.openTab('#/dogs/400')
  for (const tab of [first, second]) await eventually(status(tab, 'Outbox')).toBe('3 edits waiting')

  await pickFault(second, 'Healthy')
  for (const tab of [first, second]) {
    await eventually(status(tab, 'Outbox')).toBe('No edits waiting')
    await eventually(status(tab, 'Dog')).toContain('Loaded')
    expect(await diariesOf(tab)).toEqual([wholeDiary])
  }
  expect((await demo.read('/dogs/400')).notes).toEqual(['Sat.', 'Stayed.', 'Rolled over.'])
  expect((await demo.report()).writesApplied).toBe(3)
})

test('a treat whose reply is lost is sent again and counts once, on the server and on screen', async () => {
  const demo = await runDemo()
  const countsOf = await recordTexts(demo.context, '[aria-label=Treats]')
  const page = await demo.openTab('#/dogs/400')
  await page.getByRole('radio', { name: 'The next 3' }).check()
  await page.getByRole('slider').fill('1')
  await expect.poll(demo.report).toMatchObject({ fault: { reach: { count: 1 } } })
  await pickFault(page, 'Lose reply')

  await button(page, 'Give a treat').click()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1, repeatsIgnored: 1 })
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(status(page, 'Dog')).toContain('Loaded')
  expect(await countsOf(page)).toEqual(['0 treats', '1 treat'])
})

test('a treat that a reload abandons on its way to a slow server is applied once', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await demo.setFault({ kind: 'slow', reach: { type: 'all' } })
  const { requests } = await demo.report()
  await button(page, 'Give a treat').click()
  await expect.poll(async () => (await demo.report()).requests).toBeGreaterThan(requests)

  await page.reload()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  expect(await status(page, 'Treats').textContent()).toBe('1 treat')
  expect((await demo.report()).writesApplied).toBe(1)
})

test('a dog admitted while the server is down arrives after a reload', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await fillIn(page, 'Name', 'Blizzard')
  await eventually(status(page, 'Arrivals')).toContain('Waiting to try again')

  await page.reload()
  await eventually(status(page, 'Arrivals')).toContain('Admitting Blizzard')
  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(cards(page).first()).toBe('BlizzardCorgi')
  expect((await demo.report()).writesApplied).toBe(1)
})

test('an admission whose replies are lost makes one dog, and never shows as failed', async () => {
  const demo = await runDemo()
  const outboxOf = await recordTexts(demo.context, '[aria-label=Outbox]')
  const page = await openLoaded(demo)
  await pickFault(page, 'Lose reply')
  await fillIn(page, 'Name', 'Blizzard')
  await expect.poll(async () => (await demo.report()).repeatsIgnored).toBeGreaterThan(1)

  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(status(page, 'Results')).toBe('401 dogs')
  expect(await outboxOf(page)).toEqual(['No edits waiting', '1 edit waiting', 'No edits waiting'])
  expect((await demo.report()).writesApplied).toBe(1)
})

test('refused edits are undone and listed with their dog and words, in every tab and after a reload', async () => {
  const demo = await runDemo()
  const first = await openLoaded(demo, '#/dogs/400')
  await pickFault(first, 'Down')
  for (const note of ['Ate a sock', 'Ate the other']) await fillIn(first, 'A note for the diary', note)
  await pickFault(first, '404')
  await eventually(status(first, 'Outbox')).toBe('2 edits failed')
  expect(await diary(first).textContent()).toBe('')
  await first.getByRole('link', { name: 'Clock' }).click({ trial: true })

  await pickFault(first, 'Healthy')
  await first.reload()
  const second = await demo.openTab('#/dogs/400')
  for (const tab of [first, second]) {
    await expect
      .poll(() => failures(tab).locator('p').allTextContents())
      .toEqual([
        'A note on Banjo: Ate a sock Refused: Somebody buried this page (404)',
        'A note on Banjo: Ate the other Refused: Somebody buried this page (404)',
      ])
  }
  await button(failures(second).first(), 'Discard').click()
  await button(failures(second), 'Send again').click()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })
  await eventually(status(first, 'Outbox')).toBe('No edits waiting')
  await eventually(diary(first)).toBe('Ate the other')
})
