import { expect, test } from 'vitest'
import { addDog, alertOf, hydrated, sendDog, setUpApp, shownText } from './running-app'

const { namesOf, openTab, visit } = setUpApp()

/** Gives a tab that was loaded as hillside, after a second tab has signed in as harbour. */
async function leftBehind() {
  const { page } = await visit('hillside')
  const { page: second } = await openTab(page.context())
  await second.getByRole('button', { name: 'harbour' }).click()
  await second.getByRole('link', { name: 'Anchor' }).waitFor()
  await hydrated(second)
  await page.bringToFront()
  return { page, second }
}

test('after a switch of user in a second tab, the first one’s write is refused, and it says why', async () => {
  const { page } = await leftBehind()
  await sendDog(page, 'Stray')
  await page.getByText('“Stray” was not saved: another user was signed in.').waitFor()
  expect(await alertOf(page).last().textContent()).toContain('Another user has signed in')
  expect([...(await namesOf('hillside')), ...(await namesOf('harbour'))]).not.toContain('Stray')
  expect(await shownText(page)).not.toContain('Anchor')
  await page.getByRole('link', { name: 'Continue as that user' }).first().click()
  await page.getByRole('link', { name: 'Anchor' }).waitFor()
  await page.getByRole('button', { name: 'harbour', pressed: true }).waitFor()
})

test.each(['Checkups', 'Biscuit'])(
  'and a navigation to %s says so, and shows nothing of the other user’s',
  async (name) => {
    const { page } = await leftBehind()
    await page.getByRole('link', { name }).click()
    expect(await alertOf(page).textContent()).toContain('Another user has signed in')
    expect(await shownText(page)).not.toMatch(/Anchor|no such dog/)
  },
)

test.each([
  ['a write', (page) => sendDog(page, 'Stray'), 'Juniper'],
  ['a navigation', (page) => page.getByRole('link', { name: 'Biscuit' }).click(), 'Here since'],
  ['a load', (page) => page.getByRole('link', { name: 'Hours' }).click(), 'Come by every day'],
])('the warning that %s raised goes once the second tab has switched back', async (_, act, shown) => {
  const { page, second } = await leftBehind()
  const warning = page.getByText('Another user has signed in')
  await act(page)
  await warning.waitFor()
  await second.getByRole('button', { name: 'hillside' }).click()
  await page.bringToFront()
  await warning.waitFor({ state: 'detached' })
  await page.getByText(shown).waitFor()
})

test('a dog that is added or renamed in one tab shows in the same user’s other tab', async () => {
  const { page } = await visit('hillside')
  const { page: second } = await openTab(page.context())
  await addDog(second, 'Maple')
  await page.getByRole('link', { name: 'Maple' }).waitFor()
  await second.getByRole('link', { name: 'Maple' }).click()
  await second.getByLabel('Call it').fill('Syrup')
  await second.getByRole('button', { name: 'Rename' }).click()
  await page.getByRole('link', { name: 'Syrup' }).waitFor()
  expect(await page.getByRole('listitem').allTextContents()).toEqual(['Biscuit', 'Juniper', 'Syrup'])
})
