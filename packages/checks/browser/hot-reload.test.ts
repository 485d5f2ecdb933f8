import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import react from '@vitejs/plugin-react'
import { createServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { checksRoot } from '../src/paths.js'
import { launchChromium } from './chromium.js'

const REPLIES = {
  '/api/dogs': (given) => [{ id: 1, name: given.get('edition') === 'first' ? 'Rex' : 'Rex II', ownerId: 7 }],
  '/api/owners': () => [{ id: 7, email: 'ann@example.com' }],
  '/api/rename': (given) => ({ id: Number(given.get('id')), name: given.get('name'), ownerId: 7 }),
}

/** Serves a copy of the routed app, and its API, from Vite's dev server. */
async function startDevServer() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dogged-hot-')))
  cpSync(join(checksRoot, 'consumer/routed-app'), root, { recursive: true })
  symlinkSync(join(checksRoot, 'node_modules'), join(root, 'node_modules'))
  const requests: string[] = []

  function api(request, response, next) {
    const [path, search] = request.url.split('?')
    if (!REPLIES[path]) return next()
    requests.push(request.url)
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify(REPLIES[path](new URLSearchParams(search))))
  }

  const vite = await createServer({
    root,
    cacheDir: join(root, '.vite'),
    logLevel: 'error',
    plugins: [react(), { name: 'api', configureServer: (server) => void server.middlewares.use(api) }],
    // Vite bundles an installed package by itself, but not a linked one.
    optimizeDeps: { include: ['dogged-query', 'dogged-query/react'] },
    server: { host: '127.0.0.1', port: 0 },
  })
  onTestFinished(async () => {
    await vite.close()
    rmSync(root, { recursive: true })
  })
  await vite.listen()

  function edit(name, from, to) {
    const path = join(root, name)
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to))
  }
  return { url: vite.resolvedUrls.local[0], requests, edit }
}

test("editing a field's file in the dev server keeps its cached value, and the next load uses the edit", async () => {
  const { url, requests, edit } = await startDevServer()
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  page.setDefaultTimeout(90_000)
  const complaints = []
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (line) => ['error', 'warning'].includes(line.type()) && complaints.push(line.text()))
  const press = (name) => page.getByRole('button', { name }).click()
  const shown = () => page.getByRole('status').textContent()

  await page.goto(url)
  await press('Show each collie')
  await expect.poll(shown).toBe('Rex of ann@example.com')
  // The server forgets this name, so only the cache can show it after the edit.
  await press('Rename')
  await expect.poll(shown).toBe('Max of ann@example.com')

  const updated = page.waitForEvent('console', (line) => line.text().includes('hot updated'))
  edit('dogs/data.js', 'edition=first', 'edition=second')
  await updated
  // React draws an update a moment after Vite reports it, and that is when the new fields are first used.
  edit('dogs/route.jsx', 'Refresh', 'Load again')
  await page.getByRole('button', { name: 'Load again' }).waitFor()
  expect(await shown()).toBe('Max of ann@example.com')

  await press('Load again')
  await expect.poll(shown).toBe('Rex II of ann@example.com')
  await press('Rename')
  await expect.poll(shown).toBe('Max of ann@example.com')
  expect(requests).toEqual([
    '/api/dogs?breed=collie&edition=first',
    '/api/owners?ids=7',
    '/api/rename?id=1&name=Max',
    '/api/dogs?breed=collie&edition=second',
    '/api/rename?id=1&name=Max',
  ])
  expect(complaints).toEqual([])
})
