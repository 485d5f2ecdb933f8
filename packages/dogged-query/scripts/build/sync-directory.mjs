import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Makes a directory hold exactly `files`. It is never emptied, since a dev server may be reading it. */
export function syncDirectory(directory, files) {
  const wanted = new Set()
  for (const [name, text] of files) {
    const path = join(directory, name)
    wanted.add(path)
    if (existsSync(path) && readFileSync(path, 'utf8') === text) continue
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
  for (const name of readdirSync(directory, { recursive: true })) {
    const path = join(directory, name)
    if (!wanted.has(path) && statSync(path).isFile()) rmSync(path)
  }
}
