import { spawn } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { launchChromium } from './chromium'
import { eventually, status } from './reading'

function run(script, flags = []) {
  const child = spawn(process.execPath, ['--import', 'tsx', script, ...flags], {
    cwd: new URL('../..', import.meta.url),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void child.kill())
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
  const printed = run('scripts/dev.ts')
  const address = await printed(/Open the demo: (http:\/\/127\.0\.0\.1:\d+\/)/)
  const browser = await launchChromium()
  onTestFinished(() => browser.close())

  process.kill(Number(await printed(/kill process (\d+)\./)))
  const flags = await printed(/pnpm --filter demo api (.*)\n/)
  const page = await browser.newPage()
  await page.goto(address)
  await eventually(status(page, 'Server')).toContain('not running')

  run('server/main.ts', flags.split(' '))
  await eventually(status(page, 'Results')).toBe('400 dogs')
})
