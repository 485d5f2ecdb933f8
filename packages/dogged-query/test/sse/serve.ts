import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'

/** A loopback server for one test. `requests` has the headers of each request, and whether it has closed. */
export async function serve(handle) {
  const requests = []
  const server = createServer((request, response) => {
    const seen = { method: request.method, headers: request.headers, response, closed: false }
    response.on('close', () => {
      seen.closed = true
    })
    handle(response, requests.push(seen), request)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  return { url: `http://127.0.0.1:${server.address().port}/events`, requests }
}

export const openStream = (response) => response.writeHead(200, { 'Content-Type': 'text/event-stream' })

export const PATIENTLY = { timeout: 20_000, interval: 5 }
