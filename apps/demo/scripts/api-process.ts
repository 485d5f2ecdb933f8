import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import type { Ports } from '../server/addresses'

export function portFlags(ports: Ports): string[] {
  return ['--port', String(ports.api), '--control-port', String(ports.control)]
}

/** Runs the API server as a process of its own, and resolves once it listens. */
export function startApiProcess(ports: Ports, output: 'inherit' | 'ignore'): Promise<ChildProcess> {
  const child = fork(new URL('../server/main.ts', import.meta.url), portFlags(ports), {
    cwd: new URL('..', import.meta.url),
    execArgv: ['--import', 'tsx'],
    stdio: ['ignore', output, 'inherit', 'ipc'],
  })
  return new Promise((resolve, reject) => {
    child.once('message', () => resolve(child))
    child.once('error', reject)
    child.once('exit', () => reject(new Error('The API server ended before it listened')))
  })
}

export function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null
}

/** Gives the process no chance to say goodbye, as in a crash. */
export async function killApiProcess(child: ChildProcess): Promise<void> {
  if (!isRunning(child)) return
  child.kill('SIGKILL')
  await once(child, 'exit')
}
