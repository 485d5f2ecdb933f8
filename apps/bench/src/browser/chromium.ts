import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'

export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'))
  const executablePath = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path))
  if (!executablePath) throw new Error('No chromium on PATH. Install it, or set CHROMIUM_PATH.')
  return chromium.launch({ executablePath, args: ['--disable-gpu'] })
}
