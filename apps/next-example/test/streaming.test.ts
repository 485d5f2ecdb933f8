import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { setUpApp, shownText } from './running-app'

const { get, htmlOf, visit } = setUpApp()

const prerendered = (name) => readFile(new URL(`../.next/server/app/${name}.html`, import.meta.url), 'utf8')

test('the build prerenders a useQuery that is outside Suspense as loading', async () => {
  expect(await prerendered('hours')).toContain('<h1>Visiting hours</h1><p>Loading…</p>')
})

test('the browser then fetches that query once, with no warning', async () => {
  const { page, seen } = await visit('hillside', '/hours', 'h1')
  await page.getByText('Come by every day').waitFor()
  expect(seen).toEqual({ apiCalls: ['GET /api/hours'], documents: 1, complaints: [] })
})

test('the shell of a slow page arrives first, and its data later in the same response', async () => {
  const response = await get('/checkups', 'hillside')
  const soFar = []
  for await (const text of response.body.pipeThrough(new TextDecoderStream()))
    soFar.push((soFar.at(-1) ?? '') + text)
  const shell = soFar.find((html) => html.includes('<p>The vet is on the rounds…</p>'))
  expect(shell).toContain('<h1>Checkups</h1>')
  expect(shell).not.toContain('Biscuit')
  expect(soFar.at(-1)).toContain('<li>Biscuit is in good health.</li>')
})

test('the browser makes no request for a streamed query', async () => {
  const { page, seen } = await visit('hillside', '/checkups', 'li')
  expect(await shownText(page)).toContain('Biscuit is in good health.')
  // This page's request comes last, so any that the first caused is ahead of it.
  await page.getByRole('link', { name: 'Hours' }).click()
  await page.getByText('Come by every day').waitFor()
  expect(seen).toEqual({ apiCalls: ['GET /api/hours'], documents: 1, complaints: [] })
})

test('nor does it when it navigates to that page, or comes back to it', async () => {
  const { page, seen } = await visit('hillside')
  await page.getByRole('link', { name: 'Checkups' }).click()
  await page.getByText('Biscuit is in good health.').waitFor()
  await page.getByRole('link', { name: 'Hours' }).click()
  await page.getByText('Come by every day').waitFor()
  await page.goBack()
  await page.getByText('Biscuit is in good health.').waitFor()
  expect(seen).toEqual({ apiCalls: ['GET /api/hours'], documents: 1, complaints: [] })
})

test("two users' slow queries, streamed at once, hold nothing of each other's", async () => {
  const users = Array.from({ length: 10 }, (_, index) => (index % 2 ? 'hillside' : 'harbour'))
  const pages = await Promise.all(users.map((user) => htmlOf('/checkups', user)))
  const namesIn = (html) => ['Biscuit', 'Anchor'].filter((name) => html.includes(name))
  expect(pages.map(namesIn)).toEqual(users.map((user) => (user === 'hillside' ? ['Biscuit'] : ['Anchor'])))
})
