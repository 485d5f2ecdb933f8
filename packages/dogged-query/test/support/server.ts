import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

export interface Received {
  method?: string
  url?: string
  headers: IncomingHttpHeaders
  body: string
}

/** A real HTTP server on a free loopback port, closed when the test ends. */
export async function serve(respond: (response: ServerResponse, request: Received, index: number) => void) {
  const requests: Received[] = []
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming
    const request = { method, url, headers, body: await text(incoming) }
    respond(response, request, requests.push(request) - 1)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests }
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
}
