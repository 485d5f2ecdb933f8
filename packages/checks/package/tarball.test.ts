import { expect, inject, test } from 'vitest'
import { checksRoot } from '../src/paths.js'
import { run } from '../src/run.js'

const tarball = inject('tarball')

test('publint has no error, warning or suggestion', async () => {
  expect(await run(checksRoot, 'publint', 'run', tarball, '--strict')).toContain('All good!')
})

test('attw finds the right types under every module resolution', async () => {
  expect(await run(checksRoot, 'attw', tarball)).toContain('No problems found')
})

test('the tarball holds the build, a README and the licence, and nothing else', async () => {
  const paths = (await run(checksRoot, 'tar', '-tzf', tarball)).trim().split('\n')
  const topLevel = new Set(paths.map((path) => path.split('/')[1]))
  expect([...topLevel].sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json'])
})
