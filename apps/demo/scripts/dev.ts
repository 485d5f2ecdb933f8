import type { ChildProcess } from 'node:child_process'
import { resolve } from 'node:path'
import getPort from 'get-port'
import workspace from '../../../package.json' with { type: 'json' }
import { DEFAULT_PORTS, HOST, type Ports } from '../server/addresses'
import { isRunning, killApiProcess, portFlags, startApiProcess } from './api-process'
import { startPageServer } from './page-server'

const ports: Ports = {
  api: await getPort({ host: HOST, port: DEFAULT_PORTS.api }),
  control: await getPort({ host: HOST, port: DEFAULT_PORTS.control }),
}

// It runs in any terminal: from any folder, and with no pnpm installed.
const folder = resolve(import.meta.dirname, '..')
const restartCommand = `npx -y ${workspace.packageManager} --dir "${folder}" api ${portFlags(ports).join(' ')}`

async function startApi(): Promise<ChildProcess> {
  const child = await startApiProcess(ports, 'inherit')
  child.once('exit', () => {
    console.log('\n  The API server has stopped, and the page is still served. Start it again with:')
    console.log(`  ${restartCommand}\n`)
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
