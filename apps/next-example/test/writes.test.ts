import { expect, test } from 'vitest'
import { addDog, alertOf, sendDog, setUpApp, shownText } from './running-app'

const { server, namesOf, signIn, visit } = setUpApp()

const countOf = async (name) => (await namesOf('hillside')).filter((one) => one === name).length

/** Lets each write reach the server, and has `answer` decide what becomes of its reply. */
const meddleWithReplies = (page, answer) =>
  page.route(`${server.origin}/api/**`, async (route) =>
    route.request().method() === 'GET' ? route.continue() : answer(route, await route.fetch()),
  )

/** Holds the replies to writes until the function that it gives is called. */
async function holdReplies(page) {
  let release: () => void
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await meddleWithReplies(page, (route, response) => released.then(() => route.fulfill({ response })))
  return release
}

test('a lost reply is not called a failure, and the dog is added once', async () => {
  const { page } = await visit('hillside')
  let isLosing = true
  await meddleWithReplies(page, (route, response) => (isLosing ? route.abort() : route.fulfill({ response })))
  await sendDog(page, 'Maple')
  await page.getByText('Not confirmed yet').waitFor()
  expect(await alertOf(page).count()).toBe(0)
  await page.getByLabel('Name').press('Enter')
  isLosing = false
  await page.getByRole('link', { name: 'Maple' }).waitFor()
  expect(await page.getByLabel('Name').inputValue()).toBe('')
  expect(await countOf('Maple')).toBe(1)
})

test('a write that keeps meeting a 500 is called uncertain, and the list shows what came of it', async () => {
  const { page } = await visit('hillside')
  await meddleWithReplies(page, (route) => route.fulfill({ status: 500 }))
  await addDog(page, 'Clover')
  expect(await alertOf(page).textContent()).toContain('may or may not have been saved')
  expect(await countOf('Clover')).toBe(1)
})

test('a name that cannot be seen is refused in words, and stays in the form', async () => {
  const { page } = await visit('hillside')
  await sendDog(page, '\u200b')
  expect(await alertOf(page).textContent()).toBe(
    '“\u200b” was not saved: name must be text that is not blank.',
  )
  expect(await page.getByLabel('Name').inputValue()).toBe('\u200b')
})

test('a form that is sent twice before the page has hydrated is sent once', async () => {
  const page = await (await signIn('hillside')).newPage()
  let loadScripts: () => void
  const allowed = new Promise<void>((resolve) => {
    loadScripts = resolve
  })
  await page.route(`${server.origin}/_next/**/*.js`, (route) => allowed.then(() => route.continue()))
  await page.goto(server.origin, { waitUntil: 'commit' })
  await sendDog(page, 'Early')
  await page.getByLabel('Name').press('Enter')
  loadScripts()
  await page.getByRole('link', { name: 'Early' }).waitFor()
  expect(await countOf('Early')).toBe(1)
})

test('a write that succeeds while another page is showing leaves its form empty', async () => {
  const { page } = await visit('hillside')
  const release = await holdReplies(page)
  await sendDog(page, 'Thistle')
  await page.getByRole('link', { name: 'Hours' }).click()
  await page.getByRole('heading', { name: 'Visiting hours' }).waitFor()
  release()
  await page.goBack()
  await page.getByRole('link', { name: 'Thistle' }).waitFor()
  expect(await page.getByLabel('Name').inputValue()).toBe('')
})

test('a write that is still on its way shows in its form after a tour of the other pages', async () => {
  const { page } = await visit('hillside')
  const release = await holdReplies(page)
  await sendDog(page, 'Bramble')
  // Next.js keeps only the last few pages mounted.
  for (const [link, heading] of [
    ['Biscuit', 'Biscuit'],
    ['Hours', 'Visiting hours'],
    ['Checkups', 'Checkups'],
    ['Home', 'Your dogs'],
  ]) {
    await page.getByRole('link', { name: link }).click()
    await page.getByRole('heading', { name: heading }).waitFor()
  }
  const input = page.getByLabel('Name')
  expect(await input.inputValue()).toBe('Bramble')
  await input.press('Enter')
  release()
  await page.locator('input[name=name]:read-write').waitFor()
  expect(await input.inputValue()).toBe('')
  expect(await countOf('Bramble')).toBe(1)
})

test('a new name shows at once, on the dog’s page and in the list, and stays', async () => {
  const { page, seen } = await visit('hillside')
  await page.getByRole('link', { name: 'Juniper' }).click()
  const release = await holdReplies(page)
  await page.getByLabel('Call it').fill('Ginger')
  await page.getByRole('button', { name: 'Rename' }).click()
  await page.getByRole('heading', { name: 'Ginger' }).waitFor()
  await page.goBack()
  await page.getByRole('link', { name: 'Ginger' }).waitFor()
  release()
  await addDog(page, 'Fern')
  expect(await shownText(page)).toMatch(/Biscuit\nGinger\n/)
  expect(seen.complaints).toEqual([])
})

async function rename(page, from, to) {
  await addDog(page, from)
  await page.getByRole('link', { name: from }).click()
  await page.getByLabel('Call it').fill(to)
  return () => page.getByRole('button', { name: 'Rename' }).click()
}

test('a rename that is applied but answered with 500 is called uncertain, and the page finds out', async () => {
  const { page } = await visit('hillside')
  const send = await rename(page, 'Sorrel', 'Basil')
  await meddleWithReplies(page, (route) => route.fulfill({ status: 500 }))
  await send()
  expect(await alertOf(page).textContent()).toContain('The new name “Basil” may or may not have been saved')
  await page.getByRole('heading', { name: 'Basil' }).waitFor()
})

test('a rename that is refused after its page was left is reported where the user is, until dismissed', async () => {
  const { page } = await visit('hillside')
  const send = await rename(page, 'Yarrow', ' ')
  const release = await holdReplies(page)
  await send()
  await page.getByRole('link', { name: 'Home' }).click()
  await page.getByRole('heading', { name: 'Your dogs' }).waitFor()
  release()
  expect(await alertOf(page).textContent()).toBe(
    'The new name “ ” was not saved: name must be text that is not blank.',
  )
  await page.getByRole('link', { name: 'Yarrow' }).waitFor()
  await page.getByRole('button', { name: 'Dismiss' }).click()
  await alertOf(page).waitFor({ state: 'detached' })
})

test('a long name makes no page scroll sideways on a phone', async () => {
  const name = 'W'.repeat(300)
  const { page } = await visit('harbour')
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
  await page.setViewportSize({ width: 320, height: 640 })
  await addDog(page, name)
  expect(await overflow()).toBeLessThanOrEqual(0)
  await page.getByRole('link', { name }).click()
  await page.getByRole('heading', { name }).waitFor()
  expect(await overflow()).toBeLessThanOrEqual(0)
  await page.getByRole('link', { name: 'Checkups' }).click()
  await page.getByText(`${name} is`).waitFor()
  expect(await overflow()).toBeLessThanOrEqual(0)
})
