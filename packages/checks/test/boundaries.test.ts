import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findForeignAssignments } from '../src/boundaries/assignments.js'
import { findBadImports } from '../src/boundaries/imports.js'
import { libraryRoot } from '../src/paths.js'

function sourceOf(files: Record<string, string>) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'boundaries-')))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text)
  }
  return root
}

test("the library's imports point down, and none goes round between folders", async () => {
  expect(await findBadImports(join(libraryRoot, 'src'))).toEqual([])
})

test("no file of the library assigns another's fields", () => {
  expect(findForeignAssignments(join(libraryRoot, 'src'))).toEqual([])
})

test('an import of a type from above is found, and so are a circle, React in the core and a new folder', async () => {
  const source = sourceOf({
    'store/a.ts': "import type { B } from '../query/b.js'\nimport 'react'\nexport type A = B",
    'query/b.ts': "import type { C } from '../effect/c.js'\nexport type B = C",
    'query/d.ts': 'export type D = 1',
    'effect/c.ts': "import type { D } from '../query/d.js'\nexport type C = D",
    'other/e.ts': 'export type E = 1',
  })
  expect((await findBadImports(source)).sort()).toEqual([
    'a circle: effect -> query -> effect',
    'a circle: query -> effect -> query',
    'other/ is in no row',
    'store/a.ts imports React',
    'store/a.ts imports query/b.ts, which is above it',
  ])
})

test("an assignment to another file's field is found", () => {
  const source = sourceOf({
    'store/a.ts': 'export class A { _count = 0; _bump() { this._count++ } }',
    'query/b.ts': "import { A } from '../store/a.js'\nconst a = new A()\na._count ??= 1",
  })
  expect(findForeignAssignments(source)).toEqual(['query/b.ts assigns a._count'])
})
