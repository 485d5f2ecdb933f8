import { expect, test } from 'vitest'
import { addDog, hydrated, setUpApp, shownText } from './running-app'

const { server, get, htmlOf, visit } = setUpApp()

test('the data is in the HTML of the list and of a detail page', async () => {
  const [, path] = /<a href="([^"]+)">Biscuit<\/a>/.exec(await htmlOf('/', 'hillside'))
  expect(await htmlOf(path, 'hillside')).toContain('<h1>Biscuit</h1>')
})

test('the page hydrates with no warning, and fetches nothing until a write', async () => {
  const { page, seen } = await visit('hillside')
  await addDog(page, '<b>Maple</b>')
  expect(seen).toEqual({ apiCalls: ['POST /api/dogs', 'GET /api/dogs'], documents: 1, complaints: [] })
})

test("client navigation hands over each page's data with no second fetch", async () => {
  const { page, seen } = await visit('hillside')
  for (const name of ['Biscuit', 'Juniper']) {
    await page.getByRole('link', { name }).click()
    await page.getByRole('heading', { name }).waitFor()
    await page.getByRole('link', { name: 'All dogs' }).click()
  }
  // The write comes last, so any fetch that a navigation caused is ahead of it.
  await addDog(page, 'Clover')
  expect(seen).toEqual({ apiCalls: ['POST /api/dogs', 'GET /api/dogs'], documents: 1, complaints: [] })
})

test('a navigation brings newer data into a query that already has a value', async () => {
  const { page, seen } = await visit('hillside')
  await page.getByRole('link', { name: 'Biscuit' }).click()
  await page.getByRole('heading', { name: 'Biscuit' }).waitFor()
  await page.request.post(`${server.origin}/api/dogs`, { data: { name: 'Thistle' } })
  // The two hand-overs overlap and differ, so a fetch follows. It gets no reply, and the new dog must show without one.
  await page.route('**/api/dogs', () => {})
  await page.getByRole('link', { name: 'All dogs' }).click()
  await page.getByRole('link', { name: 'Thistle' }).waitFor()
  await expect.poll(() => seen).toEqual({ apiCalls: ['GET /api/dogs'], documents: 1, complaints: [] })
})

test("two users' pages, rendered at once, hold nothing of each other's", async () => {
  const visits = Array.from({ length: 20 }, (_, index) =>
    index % 2
      ? { user: 'hillside', own: 'Biscuit', other: 'Anchor' }
      : { user: 'harbour', own: 'Anchor', other: 'Biscuit' },
  )
  await Promise.all(
    visits.map(async ({ user, own, other }) => {
      const html = await htmlOf('/', user)
      expect(html).toContain(`>${own}</a>`)
      expect(html).not.toContain(other)
    }),
  )
})

test('a dog that one user just loaded is not found by another', async () => {
  const [{ id }] = await (await get('/api/dogs', 'harbour')).json()
  expect(await htmlOf(`/dogs/${id}`, 'harbour')).toContain('<h1>Anchor</h1>')
  const response = await get(`/dogs/${id}`, 'hillside')
  expect(response.status).toBe(404)
  expect(await response.text()).not.toContain('Anchor')
})

test('switching user leaves nothing of the last one on the page', async () => {
  const { page, seen } = await visit('hillside')
  await page.getByRole('button', { name: 'harbour' }).click()
  await page.getByRole('link', { name: 'Anchor' }).waitFor()
  await hydrated(page)
  expect(await page.getByRole('listitem').allTextContents()).toEqual(['Anchor', 'Pebble'])
  expect(seen.complaints).toEqual([])
})

test('a blank name is refused', async () => {
  const response = await fetch(`${server.origin}/api/dogs`, { method: 'POST', body: '{"name":" "}' })
  expect(response.status).toBe(422)
  expect(await response.json()).toEqual({ error: 'name must be text that is not blank' })
})

test('a dog that does not exist gets a page that says so', async () => {
  const { page } = await visit('hillside', '/dogs/nobody', 'h1')
  expect(await shownText(page)).toBe('There is no such dog or page')
})
