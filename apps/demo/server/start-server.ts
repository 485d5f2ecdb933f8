import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { HOST, type Ports } from './addresses'
import { createApi, type ServerParts } from './api'
import { createControl } from './control'
import { createFaultSwitch } from './fault-switch'
import { createIdempotency } from './idempotency'
import { createKennel } from './kennel'

async function listen(server: Server, port: number): Promise<void> {
  if (!server.listening) await once(server.listen(port, HOST), 'listening')
}

async function close(server: Server): Promise<void> {
  if (!server.listening) return
  server.close()
  server.closeAllConnections()
  await once(server, 'close')
}

/** Resolves, once both ports are open, to the function that stops the server. */
export async function startServer(
  ports: Ports,
  random: () => number = Math.random,
): Promise<() => Promise<void>> {
  const parts: ServerParts = {
    kennel: createKennel(),
    faults: createFaultSwitch(random),
    idempotency: createIdempotency(),
  }
  const api = createServer(getRequestListener(createApi(parts).fetch))
  const controlApp = createControl(parts, (isListening) =>
    isListening ? listen(api, ports.api) : close(api),
  )
  const control = createServer(getRequestListener(controlApp.fetch))

  await listen(api, ports.api)
  await listen(control, ports.control)
  return async () => {
    await Promise.all([close(api), close(control)])
  }
}
