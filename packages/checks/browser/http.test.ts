import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buildSync } from 'esbuild'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { checksRoot } from '../src/paths.js'
import { launchChromium, openProfile } from './chromium.js'

const [script] = buildSync({
  stdin: {
    contents: `import { fetchJson } from 'dogged-query'; window.app = { fetchJson }`,
    resolveDir: checksRoot,
  },
  bundle: true,
  write: false,
}).outputFiles

let browser = null
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

/** Opens a page whose origin answers the requests under /api with `respond`. */
async function openPage(respond: RequestListener) {
  const server = createServer((request, response) => {
    if (request.url.startsWith('/api')) respond(request, response)
    else response.writeHead(200, { 'content-type': 'text/html' }).end(`<script>${script.text}</script>`)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  const openTab = await openProfile(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}`)
  return openTab()
}

const read = (init = {}) => app.fetchJson(`${location.origin}/api`, init)

test.each([
  { 'cache-control': 'private, max-age=600' },
  { 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT' },
])('a read reaches the server, though a reply with %j is in the cache', async (headers) => {
  let count = 0
  const tab = await openPage((_request, response) => response.writeHead(200, headers).end(`${++count}`))
  expect([await tab.run(read), await tab.run(read), await tab.run(read, { cache: 'default' })]).toEqual([
    1, 2, 2,
  ])
})

test('a read that the server answers with 304 gives the cached value', async () => {
  const statuses = []
  const tab = await openPage(({ headers }, response) => {
    statuses.push(headers['if-none-match'] ? 304 : 200)
    response.writeHead(statuses.at(-1), { etag: '"1"' }).end('["Rex"]')
  })
  await tab.run(read)
  expect([await tab.run(read), statuses]).toEqual([['Rex'], [200, 304]])
})

test('a write with an idempotency key stops at a redirect', async () => {
  const paths = []
  const tab = await openPage(({ url }, response) => {
    paths.push(url)
    response.writeHead(302, { location: '/api/login' }).end()
  })
  const write = () =>
    app
      .fetchJson(`${location.origin}/api`, { method: 'POST', idempotencyKey: 'call-1' })
      .catch(({ name }) => name)
  expect([await tab.run(write), paths]).toEqual(['RedirectError', ['/api']])
})
