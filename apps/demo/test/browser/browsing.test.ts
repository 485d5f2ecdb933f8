import { expect, test } from 'vitest'
import {
  admitAndOpen,
  banner,
  button,
  cards,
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

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement)

async function tabTo(page, locator) {
  for (let presses = 0; presses < 20 && !(await hasFocus(locator)); presses += 1)
    await page.keyboard.press('Tab')
  expect(await hasFocus(locator)).toBe(true)
}

test('scrolling loads page after page, with no dog lost or doubled', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  await expect
    .poll(async () => {
      await cards(page)
        .last()
        .evaluate((card) => card.scrollIntoView())
      return cards(page).count()
    })
    .toBeGreaterThanOrEqual(96)
  const links = await cards(page).evaluateAll((all) => all.map((card) => card.getAttribute('href')))
  expect(links).toEqual(links.map((_, index) => `#/dogs/${400 - index}`))
})

test('hovering over a dog fetches its page, so that opening it costs no second request', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  const prefetched = page.waitForResponse(/\/dogs\/399$/)
  await cards(page).nth(1).hover()
  const { story } = await (await prefetched).json()

  await cards(page).nth(1).click()
  await eventually(selectedDog(page)).toContain(story)
  await eventually(status(page, 'Dog')).toContain('Loaded')
  expect(demo.requestsTo('/dogs/399')).toHaveLength(1)
})

test('the playmates follow the selection', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  const shown = () => page.getByRole('region', { name: 'Playmates' }).locator('strong').allTextContents()
  for (const id of [400, 399]) {
    await cards(page)
      .nth(400 - id)
      .click()
    await expect.poll(shown).toEqual((await demo.read(`/dogs/${id}/playmates`)).map((dog) => dog.name))
  }
})

test('the keyboard alone switches a fault, searches, opens a dog, gives a treat and goes back', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  await eventually(status(page, 'Server')).toContain('All is well')

  await tabTo(page, page.getByRole('radio', { name: 'Healthy' }))
  await page.keyboard.press('ArrowRight')
  await expect.poll(demo.report).toMatchObject({ fault: { kind: 'error' } })
  await page.keyboard.press('ArrowLeft')
  await expect.poll(demo.report).toMatchObject({ fault: { kind: 'none' } })

  await tabTo(page, page.getByRole('searchbox'))
  await page.keyboard.type('waffles')
  await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
  await tabTo(page, cards(page).first())
  await page.keyboard.press('Enter')
  await tabTo(page, page.getByRole('button', { name: 'Give a treat' }))
  await page.keyboard.press('Space')
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })

  await page.keyboard.press('Shift+Tab')
  await page.keyboard.press('Enter')
  await selectedDog(page).waitFor({ state: 'detached' })
  await expect.poll(() => hasFocus(cards(page).first())).toBe(true)
})

test('Tab passes the list in one step, the arrows move within it, and Back returns the focus to the card', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await cards(page).first().focus()
  await page.keyboard.press('ArrowRight')
  await page.keyboard.press('Tab')
  expect(await hasFocus(page.getByRole('radio', { name: 'Timeline' }))).toBe(true)

  await page.keyboard.press('Shift+Tab')
  await page.keyboard.press('Enter')
  await expect.poll(() => hasFocus(selectedDog(page))).toBe(true)
  await page.goBack()
  await expect.poll(() => hasFocus(cards(page).nth(1))).toBe(true)
})

test('discarding a failed edit leaves the focus with the others', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, '404')
  for (const note of ['Sat', 'Stayed']) await fillIn(page, 'A note for the diary', note)
  await eventually(status(page, 'Outbox')).toBe('2 edits failed')
  await button(failures(page).first(), 'Discard').press('Enter')
  await eventually(status(page, 'Outbox')).toBe('1 edit failed')
  expect(await hasFocus(page.getByRole('list', { name: 'Failed edits' }))).toBe(true)
})

test('a page of cards asks for all its toys in one request', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  expect(
    await cards(page)
      .getByRole('img', { name: /^Favourite toy/ })
      .count(),
  ).toBe(24)
  expect(demo.requestsTo('/toys')).toHaveLength(1)
})

test('on a phone the form comes before the list, and a long name stays in one piece', async () => {
  const demo = await runDemo({ viewport: { width: 375, height: 720 } })
  const page = await openLoaded(demo)
  const admit = await button(page, 'Admit').boundingBox()
  expect(admit.y).toBeLessThan((await page.getByRole('searchbox').boundingBox()).y)

  await admitAndOpen(page, 'Wolfeschlegelstein')
  await eventually(cards(page).first()).toContain('Wolfeschlegelstein')
  for (const name of [
    cards(page).first().locator('strong'),
    selectedDog(page).getByRole('heading', { level: 2 }),
  ]) {
    const lines = await name.evaluate(
      (text) => text.clientHeight / Number.parseFloat(getComputedStyle(text).lineHeight),
    )
    expect(Math.round(lines)).toBe(1)
  }
})

test.each([
  ['#/', 'List', 'Loaded'],
  ['#/dogs/400', 'Dog', 'Loaded'],
  ['#/clock', 'Holder', 'This tab'],
])('%s fits a small phone’s width, with the timeline a press away', async (hash, name, loaded) => {
  const demo = await runDemo({ viewport: { width: 320, height: 640 } })
  const page = await demo.openTab(hash)
  await eventually(status(page, name)).toContain(loaded)

  const overflowing = await page
    .locator('html, .panel')
    .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className))
  expect(overflowing).toEqual([])
  await button(page, 'Devtools').click()
  await page.getByRole('tab', { name: 'Timeline' }).click()
  const { y, height } = await page.getByRole('region', { name: 'Query devtools' }).boundingBox()
  expect(Math.round(y + height)).toBeLessThanOrEqual(640)
})

test('the devtools list the store’s keys, and refetch one by keyboard', async () => {
  const demo = await runDemo()
  const page = await demo.openTab('#/dogs/400')
  await eventually(status(page, 'Dog')).toContain('Loaded')
  await page.getByRole('radio', { name: 'All devtools' }).check()
  await page.getByLabel('Filter by name or key').fill('dog 400')
  const list = page.getByRole('listbox', { name: 'Queries' })
  await eventually(list).toMatch(/^dog 400 .* 2 readers \{id: 400, name: "Banjo"/)

  await tabTo(page, list)
  await page.keyboard.press('ArrowDown')
  await tabTo(page, page.getByRole('button', { name: 'Refetch' }))
  await page.keyboard.press('Enter')
  await expect.poll(() => demo.requestsTo('/dogs/400').length).toBe(2)
})

test('a phone’s first screen shows a dog, and every control is large enough for a finger', async () => {
  const demo = await runDemo({ viewport: { width: 375, height: 600 } })
  const page = await openLoaded(demo)
  const { y, height } = await cards(page).first().boundingBox()
  expect(y + height).toBeLessThan(600)

  await button(page, 'Healthy').click()
  await pickFault(page, 'Slow')
  await cards(page).first().click()
  await button(page, 'Delete').waitFor()
  const heights = await page
    .locator('button:visible, input:not([type=radio]):visible, .choice, nav a, .close')
    .evaluateAll((all) => all.map((control) => control.offsetHeight))
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(44)
})

test.each([1280, 375])('at %i px, going offline with an edit waiting moves no button', async (width) => {
  const demo = await runDemo({ viewport: { width, height: 800 } })
  const page = await openLoaded(demo, '#/dogs/400')
  const places = () =>
    Promise.all(['Give a treat', 'Add note', 'Delete'].map((name) => button(page, name).boundingBox()))
  await button(page, 'Give a treat').hover()
  const before = await places()
  await demo.setFault({ kind: 'down' })
  await button(page, 'Give a treat').click()
  await eventually(banner(page)).toContain('Offline')
  expect(await places()).toEqual(before)
})

test('a reload keeps the search, which is that tab’s own', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await page.getByRole('searchbox').fill('waffles')
  await page.reload()
  await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
  expect(await page.getByRole('searchbox').inputValue()).toBe('waffles')
  expect(await (await openLoaded(demo)).getByRole('searchbox').inputValue()).toBe('')
})
