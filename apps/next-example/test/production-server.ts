import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

/** Serves the output of `next build` on a free port. */
export async function startProductionServer() {
  const next = createRequire(import.meta.url).resolve('next/dist/bin/next')
  const child = spawn(process.execPath, [next, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { ...process.env, NODE_ENV: 'production' },
  })
  const exited = once(child, 'exit')
  const server = {
    origin: '',
    errors: '',
    async stop() {
      child.kill()
      await exited
    },
  }
  child.stderr.on('data', (chunk) => {
    server.errors += chunk
  })

  let output = ''
  server.origin = await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      output += chunk
      const origin = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0]
      if (origin && output.includes('Ready')) resolve(origin)
    })
    exited.then(() => reject(new Error(`next start ended early:\n${server.errors}`)))
  })
  return server
}
