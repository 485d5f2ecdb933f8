import { cpSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checksRoot } from './paths.js'
import { run } from './run.js'

/** Makes an app under `parent` that holds the programs of `consumer/` and has nothing installed yet. */
export function createConsumer(parent: string): string {
  const directory = mkdtempSync(join(parent, 'app-'))
  cpSync(join(checksRoot, 'consumer'), directory, { recursive: true })
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ name: 'app', private: true }))
  return directory
}

/** Installs packages into an app with npm, which refuses a peer that is out of range. */
export async function install(app: string, ...packages: string[]): Promise<void> {
  await run(app, 'npm', 'install', '--no-audit', '--no-fund', ...packages)
}

const LAUNCHERS = {
  ESM: ['esm.mjs'],
  // Newer Nodes can `require` ESM, which would hide a broken CJS build.
  CJS: ['--no-experimental-require-module', 'cjs.cjs'],
}

type Format = keyof typeof LAUNCHERS

export const FORMATS = Object.keys(LAUNCHERS) as Format[]

/** Runs one of the programs of `consumer/` in an app, and returns the JSON that it prints. */
export async function runProgram(app: string, format: Format, ...args: string[]): Promise<unknown> {
  return JSON.parse(await run(app, 'node', ...LAUNCHERS[format], ...args))
}
