import { expect, test } from 'vitest'
import {
  banner,
  button,
  cards,
  eventually,
  fillIn,
  pickFault,
  recordTexts,
  selectedDog,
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
  await pickFault(page, 'Lose reply')

  await button(page, 'Give a treat').click()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1, repeatsIgnored: 1 })
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(status(page, 'Dog')).toContain('Loaded')
  expect(await countsOf(page)).toEqual(['0 treats', '1 treat'])
})

test('a rename shows at once in the list and on the dog’s page, as plain text', async () => {
  const demo = await runDemo()
  const page = await demo.openTab('#/dogs/400')
  await eventually(status(page, 'Dog')).toContain('Loaded')
  await eventually(status(page, 'List')).toContain('Loaded')
  await pickFault(page, 'Down')
  await fillIn(page, 'New name', '<b>Rex</b> & co')
  await eventually(selectedDog(page).getByRole('heading', { level: 2 })).toBe('<b>Rex</b> & co')
  await eventually(cards(page).first()).toContain('<b>Rex</b> & co')
})

test('an edit that the server refuses is undone and reported, and its words are handed back', async () => {
  const demo = await runDemo()
  const page = await demo.openTab('#/dogs/400')
  await eventually(status(page, 'Dog')).toContain('Loaded')
  await pickFault(page, '404')
  await fillIn(page, 'A note for the diary', 'Ate a sock')
  await page.getByText('An edit was undone: 404').waitFor()
  await eventually(page.getByLabel('Diary', { exact: true })).toBe('')
  await expect.poll(() => page.getByLabel('A note for the diary').inputValue()).toBe('Ate a sock')
})

test('the form shows the server’s objection, then admits a dog, who heads the list', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  await fillIn(page, 'Name', '   ')
  await eventually(page.getByRole('form').getByRole('alert')).toBe('422 name: must not be blank')

  await page.getByRole('form').getByRole('combobox').selectOption('Husky')
  await fillIn(page, 'Name', 'Blizzard')
  await eventually(selectedDog(page).getByRole('heading', { level: 2 })).toBe('Blizzard')
  await eventually(cards(page).first()).toBe('BlizzardHusky')
})
