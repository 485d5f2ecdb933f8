import { spawn } from 'node:child_process'
import { tmpdir } from 'node:os'
import { delimiter, dirname } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { launchBrowser } from './browsers'
import { eventually, status } from './reading'

/** As in a new terminal of someone who has no pnpm: the path holds only Node's own folder and the system's. */
const TERMINAL = {
  cwd: tmpdir(),
  env: { ...process.env, PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) },
}

function run(command, options) {
  // In a group of its own, so that what it starts ends with it.
  const child = spawn(command, {
    ...options,
    shell: true,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void process.kill(-child.pid))
  let output = ''
  child.stdout.on('data', (chunk) => {
    output += chunk
  })
  return async function printed(pattern) {
    await expect.poll(() => output).toMatch(pattern)
    return output.match(pattern)[1]
  }
}

test('the dev command prints an address that outlives the API process, and how to start that again', async () => {
  const printed = run('node --import tsx scripts/dev.ts', { cwd: new URL('../..', import.meta.url) })
  const address = await printed(/Open the demo: (http:\/\/127\.0\.0\.1:\d+\/)/)
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())

  process.kill(Number(await printed(/kill process (\d+)\./)))
  const restartCommand = await printed(/Start it again with:\n(.*)\n/)
  const page = await browser.newPage()
  await page.goto(address)
  await eventually(status(page, 'Server')).toContain('not running')

  run(restartCommand, TERMINAL)
  await eventually(status(page, 'Results')).toBe('400 dogs')
})
