import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, runProgram } from '../src/consumer.js'
import { repositoryRoot } from '../src/paths.js'
import { runReadmeExample } from '../src/readme-example.js'
import { run } from '../src/run.js'
import { ENTRIES } from './entries.js'

/** A repository whose one commit is the working tree, so that changes are checked before they are committed. */
async function snapshotRepository() {
  const copy = join(inject('scratch'), 'repository')
  const paths = await run(
    repositoryRoot,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  )
  for (const path of paths.split('\0')) {
    if (path && existsSync(join(repositoryRoot, path))) cpSync(join(repositoryRoot, path), join(copy, path))
  }
  await run(copy, 'git', 'init')
  await run(copy, 'git', 'add', '.')
  const settings = ['user.name=check', 'user.email=check@example.com', 'commit.gpgsign=false']
  await run(copy, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Snapshot')
  return `git+${pathToFileURL(copy)}`
}

test('installing from a git URL builds the package, which has every entry and runs the README in both formats', async () => {
  const url = await snapshotRepository()
  const app = createConsumer(inject('scratch'))
  await run(
    app,
    'pnpm',
    'add',
    `--allow-build=dogged-query@${url}`,
    `${url}#path:/packages/dogged-query`,
    'zustand',
    'react',
    'react-dom',
    'happy-dom@21',
  )
  expect(await runProgram(app, 'ESM', 'core-alone', 'bare')).toMatchObject({ dogs: ['Rex'] })
  for (const format of FORMATS) {
    expect(await runProgram(app, format, 'list-exports')).toEqual(ENTRIES)
    expect(await runReadmeExample(app, format)).toMatchObject({ duringOutage: 'paused', after: 'Rex, Bo' })
  }
})
