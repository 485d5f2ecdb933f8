import { parseArgs } from 'node:util'
import { DEFAULT_PORTS, type Ports, urlOf } from './addresses'
import { startServer } from './start-server'

function readPort(flag: string, given: string): number {
  const port = Number(given)
  if (Number.isInteger(port) && port > 0 && port < 65_536) return port
  throw new Error(`--${flag} must be a whole number from 1 to 65535, not "${given}"`)
}

try {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: String(DEFAULT_PORTS.api) },
      'control-port': { type: 'string', default: String(DEFAULT_PORTS.control) },
    },
  })
  const ports: Ports = {
    api: readPort('port', values.port),
    control: readPort('control-port', values['control-port']),
  }
  await startServer(ports)
  console.log(`  API server: ${urlOf(ports.api)} (process ${process.pid})`)
  process.send?.('listening')
  // Started by another process, it leaves with that process rather than keep the ports.
  process.on('disconnect', () => process.exit())
} catch (error) {
  console.error(`The API server could not start: ${(error as Error).message}`)
  process.exit(1)
}
