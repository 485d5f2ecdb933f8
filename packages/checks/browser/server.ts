import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { onTestFinished } from 'vitest'

const scripts = new Map<string, string>()

export function scriptOf(page: string) {
  const entryPoints = [fileURLToPath(new URL(page, import.meta.url))]
  if (!scripts.has(page))
    scripts.set(page, buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text)
  return scripts.get(page)
}

/**
 * Serves the page, and an API that honours idempotency keys. Each test gets a port, and so an origin, of its own.
 * `statusOf(name)` may give a status to fail a write with, or a promise that holds it up.
 */
export async function startServer(page = 'page.js') {
  const keys = new Set()
  const api = {
    url: '',
    user: 'ann',
    isReadable: true,
    statusOf: (_name) => undefined,
    dogs: [],
    posts: [],
    headers: {},
  }

  const server = createServer(async (request, response) => {
    const send = (status, type, body) =>
      response.writeHead(status, { 'content-type': type, ...api.headers }).end(body)
    const json = (value) => send(api.isReadable ? 200 : 503, 'application/json', JSON.stringify(value))
    if (request.method === 'POST') {
      const name = await text(request).then(JSON.parse, () => undefined)
      if (name === undefined) return
      api.posts.push(name)
      const status = await api.statusOf(name)
      if (status) return send(status, 'text/html', '<h1>No</h1>')
      if (!keys.has(request.headers['idempotency-key'])) api.dogs.push(name)
      keys.add(request.headers['idempotency-key'])
      send(201, 'text/plain', 'Created')
    } else if (request.url === '/dogs') json(api.dogs)
    else if (request.url.startsWith('/letters/')) json(`${request.url} to ${api.user}`)
    else if (request.url === '/page.js') send(200, 'text/javascript', scriptOf(page))
    else
      send(200, 'text/html', /^\/(\?|$)/.test(request.url) ? '<script src="/page.js"></script>' : 'Sign in')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  api.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return api
}
