import { execSync } from 'node:child_process'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest'
import { startProductionServer } from './production-server'

let server: Awaited<ReturnType<typeof startProductionServer>>
let browser: Awaited<ReturnType<typeof chromium.launch>>

beforeAll(async () => {
  server = await startProductionServer()
  const executablePath = process.env.CHROMIUM_PATH || execSync('command -v chromium').toString().trim()
  browser = await chromium.launch({ executablePath })
})

afterAll(async () => {
  await browser?.close()
  await server?.stop()
})

afterEach(() => expect(server.errors).toBe(''))

const get = (path, user) => fetch(server.origin + path, { headers: { cookie: `user=${user}` } })
const htmlOf = async (path, user) => (await get(path, user)).text()

/** Waits until React has taken over the server's HTML, which is when it tags the elements. */
const hydrated = (page) =>
  page.waitForFunction(() =>
    Object.keys(document.querySelector('input') ?? {}).some((key) => key.startsWith('__react')),
  )

/** Opens the list as a user, and records what the page asks for and complains of. */
async function visit(user) {
  const context = await browser.newContext()
  onTestFinished(() => context.close())
  await context.addCookies([{ name: 'user', value: user, url: server.origin }])
  const page = await context.newPage()
  const seen = { apiCalls: [], documents: 0, complaints: [] }
  page.on('request', (request) => {
    const { pathname } = new URL(request.url())
    if (pathname.startsWith('/api/')) seen.apiCalls.push(`${request.method()} ${pathname}`)
    if (request.isNavigationRequest()) seen.documents++
  })
  // In production, React reports a hydration mismatch as an uncaught error.
  page.on('pageerror', (error) => seen.complaints.push(error.message))
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) seen.complaints.push(message.text())
  })
  await page.goto(server.origin)
  await hydrated(page)
  return { page, seen }
}

async function addDog(page, name) {
  await page.getByLabel('Name').fill(name)
  await page.getByRole('button', { name: 'Add a dog' }).click()
  await page.getByRole('link', { name }).waitFor()
}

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
  await page.getByRole('link', { name: 'All dogs' }).click()
  await page.getByRole('link', { name: 'Thistle' }).waitFor()
  expect(seen).toEqual({ apiCalls: [], documents: 1, complaints: [] })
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
