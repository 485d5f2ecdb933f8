import { execSync } from 'node:child_process'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest'
import { startProductionServer } from './production-server'

/** Waits until React has taken over the server's HTML, which is when it tags the elements. */
export const hydrated = (page, selector = 'input') =>
  page.waitForFunction(
    (selector) =>
      Object.keys(document.querySelector(selector) ?? {}).some((key) => key.startsWith('__react')),
    selector,
  )

export async function sendDog(page, name) {
  await page.getByLabel('Name').fill(name)
  await page.getByRole('button', { name: 'Add a dog' }).click()
}

export async function addDog(page, name) {
  await sendDog(page, name)
  await page.getByRole('link', { name }).waitFor()
}

/** Next.js has an alert of its own, outside `main`, and keeps the pages that were left, hidden. */
export const alertOf = (page) => page.getByRole('main').getByRole('alert')
export const shownText = (page) => page.getByRole('main').innerText()

/** Records what a page asks for and complains of. */
function watch(page) {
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
  return seen
}

/** Runs the production build and Chromium for the calling file. A test fails if the server logs an error. */
export function setUpApp() {
  const server = { origin: '' }
  let running: Awaited<ReturnType<typeof startProductionServer>>
  let browser: Awaited<ReturnType<typeof chromium.launch>>

  beforeAll(async () => {
    running = await startProductionServer()
    server.origin = running.origin
    const executablePath = process.env.CHROMIUM_PATH || execSync('command -v chromium').toString().trim()
    browser = await chromium.launch({ executablePath })
  })

  afterAll(async () => {
    await browser?.close()
    await running?.stop()
  })

  afterEach(() => expect(running.errors).toBe(''))

  const get = (path, user) => fetch(server.origin + path, { headers: { cookie: `user=${user}` } })

  async function signIn(user) {
    const context = await browser.newContext()
    onTestFinished(() => context.close())
    context.setDefaultTimeout(60_000)
    await context.addCookies([{ name: 'user', value: user, url: server.origin }])
    return context
  }

  /** Opens a page in a new tab. `last` selects the last part of it to hydrate. */
  async function openTab(context, path = '/', last = 'input') {
    const page = await context.newPage()
    const seen = watch(page)
    await page.goto(server.origin + path)
    await hydrated(page, last)
    return { page, seen }
  }

  return {
    server,
    get,
    signIn,
    openTab,
    htmlOf: async (path, user) => (await get(path, user)).text(),
    namesOf: async (user) => (await (await get('/api/dogs', user)).json()).map(({ name }) => name),
    visit: async (user, path?, last?) => openTab(await signIn(user), path, last),
  }
}
