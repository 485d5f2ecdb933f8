import { readFileSync } from 'node:fs'
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os'
import { join } from 'node:path'
import { libraries } from '../libraries'
import { benchRoot } from '../paths'

function withVersion(name: string): string {
  const { version } = JSON.parse(readFileSync(join(benchRoot, 'node_modules', name, 'package.json'), 'utf8'))
  return `\`${name}\` ${version}`
}

const addOns = [
  '@normy/react-query',
  '@tanstack/react-query-persist-client',
  '@tanstack/query-async-storage-persister',
  '@yornaath/batshit',
]

export function environmentList(chromiumVersion: string): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`
  const measured = Object.values(libraries).flatMap((library) => library.packages)
  const packages = [...measured, ...addOns, 'react', 'zustand', 'esbuild', 'typescript']
  return [
    `- ${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${type()} ${arch()}.`,
    `- Chromium ${chromiumVersion}, headless.`,
    `- ${packages.map(withVersion).join(', ')}.`,
  ].join('\n')
}
