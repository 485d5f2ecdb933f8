import { expect, test } from 'vitest'
import {
  button,
  cards,
  diary,
  eventually,
  failures,
  fillIn,
  openLoaded,
  pickFault,
  selectedDog,
  status,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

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

test('a rename made offline under a search shows in the whole list, and among playmates', async () => {
  const demo = await runDemo()
  const [playmate] = await demo.read('/dogs/400/playmates')
  const page = await openLoaded(demo, '#/dogs/400')
  const card = (within) =>
    page.getByRole('region', { name: within, exact: true }).locator(`[href="#/dogs/${playmate.id}"]`)
  await page.getByRole('searchbox').fill(playmate.name)
  await eventually(status(page, 'Results')).toContain(playmate.name)

  await pickFault(page, 'Down')
  await card('Dogs').click()
  await fillIn(page, 'New name', 'Rex')
  await page.getByRole('searchbox').fill('')
  await eventually(status(page, 'Results')).toBe('400 dogs')
  expect(await card('Dogs').textContent()).toContain('Rex')
  await page.goBack()
  await eventually(card('Playmates')).toContain('Rex')
})

test('the reply to a treat updates every copy of the dog, and nothing is fetched again', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await demo.write('/dogs/400/changes', { type: 'treat' })
  await button(page, 'Give a treat').click()
  await eventually(cards(page).first()).toContain('2 treats')
  expect(await status(page, 'Treats').textContent()).toBe('2 treats')
  expect(['/dogs', '/dogs/400'].map((path) => demo.readsOf(path).length)).toEqual([1, 1])
})

test('the form holds back a name that cannot be seen, then admits a dog, who heads the list', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  for (const name of ['   ', '\u200b']) {
    await fillIn(page, 'Name', name)
    expect(
      await page.getByLabel('Name', { exact: true }).evaluate((input) => input.validationMessage),
    ).toContain('can be seen')
  }

  await page.getByRole('form').getByRole('combobox').selectOption('Husky')
  await fillIn(page, 'Name', 'Blizzard')
  await eventually(status(page, 'Arrivals')).toBe('Blizzard was admitted.')
  await eventually(cards(page).first()).toBe('BlizzardHusky')
  expect(demo.requestsTo('/dogs').filter((request) => request.method() === 'POST')).toHaveLength(1)
})

test('what was typed and what was sent are still there after a look at a dog', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await fillIn(page, 'Name', 'Blizzard')
  await page.getByLabel('Name', { exact: true }).fill('Thun')
  await cards(page).nth(1).click()
  await page.getByLabel('New name').fill('Ban')

  await page.goBack()
  await eventually(status(page, 'Arrivals')).toMatch(/Admitting Blizzard the Corgi….*Waiting to try again/)
  await page.getByLabel('Name', { exact: true }).focus()
  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Arrivals')).toBe('Blizzard was admitted.')
  expect(await page.getByLabel('Name', { exact: true }).inputValue()).toBe('Thun')
  await page.goForward()
  expect(await page.getByLabel('New name').inputValue()).toBe('Ban')
})

test('an edit that spends its retries is parked, outlasts a reload, and can be sent again or discarded', async () => {
  const demo = await runDemo()
  await demo.context.clock.install()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, '500')
  await fillIn(page, 'A note for the diary', 'Ate a sock')
  await button(page, 'Give a treat').click()
  await expect
    .poll(async () => {
      await page.clock.fastForward(1000)
      return status(page, 'Outbox').textContent()
    })
    .toBe('2 edits failed')

  await pickFault(page, 'Healthy')
  await page.reload()
  await expect
    .poll(() => failures(page).locator('p').allTextContents())
    .toEqual([
      'A note on Banjo: Ate a sock Gave up: The server tripped over its lead (500)',
      'A treat for Banjo Gave up: The server tripped over its lead (500)',
    ])
  await button(failures(page).last(), 'Discard').click()
  await button(failures(page), 'Send again').click()
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  expect(await demo.read('/dogs/400')).toMatchObject({ notes: ['Ate a sock'], treats: 0 })
})

test('an edit that the browser will not store is sent all the same', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await page.evaluate(() => {
    console.warn = console.error = () => {}
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full', 'QuotaExceededError')
    }
  })
  await fillIn(page, 'A note for the diary', 'Ate a sock')
  await expect.poll(() => demo.read('/dogs/400')).toMatchObject({ notes: ['Ate a sock'] })
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
})

test.each([
  ['New name', 24],
  ['A note for the diary', 140],
])('text that is too long for “%s” stays whole and unsent, and the limit is stated', async (label, limit) => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await page.getByLabel(label).focus()
  await page.keyboard.insertText('x'.repeat(limit + 1))
  await page.keyboard.press('Enter')
  await page.getByText(`At most ${limit} characters. This has ${limit + 1}.`).waitFor()
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Enter')
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })
  expect(demo.requestsTo('/dogs/400/changes')).toHaveLength(1)
})

test('a dog that is first opened while Down takes a note, which later joins its diary', async () => {
  const demo = await runDemo()
  await demo.write('/dogs/400/changes', { type: 'note', text: 'Sat.' })
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await cards(page).first().click()
  await fillIn(page, 'A note for the diary', 'Stayed.')
  await eventually(diary(page)).toBe('Stayed.')
  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(diary(page)).toBe('Sat.Stayed.')
})
