import { join } from 'node:path'
import { build } from 'vite'
import { beforeAll, expect, inject, test } from 'vitest'
import { createConsumer, install } from '../src/consumer.js'

let entry: Chunk
let route: Chunk

interface Chunk {
  code: string
  /** The library's modules that have code in it. */
  modules: string[]
}

function merge(chunks): Chunk {
  const modules = chunks
    .flatMap((chunk) => Object.entries(chunk.modules))
    .flatMap(([id, { renderedLength }]) => (renderedLength && id.split('dogged-query/dist/esm/')[1]) || [])
  return { code: chunks.map((chunk) => chunk.code).join('\n'), modules }
}

beforeAll(async () => {
  const app = createConsumer(inject('scratch'))
  await install(app, inject('tarball'), 'react@19', 'react-dom@19', 'zustand@5')
  const { output } = await build({
    root: join(app, 'routed-app'),
    logLevel: 'error',
    build: { write: false },
  })
  const chunks = output.filter((file) => file.type === 'chunk')
  // A set visits what is added to it on the way.
  const loadedFirst = new Set(chunks.filter((chunk) => chunk.isEntry))
  for (const { imports } of loadedFirst) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) loadedFirst.add(chunk)
  }
  entry = merge([...loadedFirst])
  route = merge(chunks.filter((chunk) => !loadedFirst.has(chunk)))
})

test.each(['/api/dogs', '/api/owners', '/api/rename', 'dogRecords'])(
  "a lazy route's %s comes with the route, and not with the entry chunk",
  (text) => {
    expect([route.code.includes(text), entry.code.includes(text)]).toEqual([true, false])
  },
)

test.each(['batch/', 'records/records-node', 'effect/effect-node', 'fields/', 'react/', 'http/fetch-json'])(
  "so does the library's %s, which only that route uses",
  (prefix) => {
    const inChunk = ({ modules }: Chunk) => modules.filter((name) => name.startsWith(prefix))
    expect([inChunk(route).length > 0, inChunk(entry)]).toEqual([true, []])
  },
)
