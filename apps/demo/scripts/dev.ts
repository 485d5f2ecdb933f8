import type { ChildProcess } from 'node:child_process'
import getPort from 'get-port'
import { DEFAULT_PORTS, HOST, type Ports } from '../server/addresses'
import { isRunning, killApiProcess, portFlags, startApiProcess } from './api-process'
import { startPageServer } from './page-server'

const ports: Ports = {
  api: await getPort({ host: HOST, port: DEFAULT_PORTS.api }),
  control: await getPort({ host: HOST, port: DEFAULT_PORTS.control }),
}

async function startApi(): Promise<ChildProcess> {
  const child = await startApiProcess(ports, 'inherit')
  child.once('exit', () => {
    console.log('\n  The API server has stopped, and the page is still served. Start it again with:')
    console.log(`  pnpm --filter demo api ${portFlags(ports).join(' ')}\n`)
  })
  return child
}

let api = await startApi()

async function toggleApi(): Promise<void> {
  if (isRunning(api)) return killApiProcess(api)
  try {
    api = await startApi()
  } catch (error) {
    console.error(`  ${(error as Error).message}`)
  }
}

const page = await startPageServer(ports)
console.log(`\n  Open the demo: ${page.resolvedUrls?.local[0]}\n`)
console.log(`  For a real outage, kill process ${api.pid}. In a terminal, s + Enter stops and starts it.\n`)
page.bindCLIShortcuts({
  customShortcuts: [{ key: 's', description: 'stop or start the API server', action: toggleApi }],
})
