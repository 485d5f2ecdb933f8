import { fileURLToPath } from 'node:url'
import { createServer, type ViteDevServer } from 'vite'
import { HOST, type Ports, urlOf } from '../server/addresses'

/** Serves the page, and tells it where the API server is. */
export async function startPageServer(ports: Ports): Promise<ViteDevServer> {
  const vite = await createServer({
    root: fileURLToPath(new URL('..', import.meta.url)),
    clearScreen: false,
    server: { host: HOST },
    define: {
      'import.meta.env.API_URL': JSON.stringify(urlOf(ports.api)),
      'import.meta.env.CONTROL_URL': JSON.stringify(urlOf(ports.control)),
    },
  })
  return vite.listen()
}
