import { expect, test } from 'vitest'
import { brokenLinks } from '../src/docs/links.js'
import { typeCheckPages } from '../src/docs/type-check.js'
import { repositoryRoot } from '../src/paths.js'

const block = (code, language = 'ts') => `\`\`\`${language}\n${code}\n\`\`\`\n`
const check = (...pages) =>
  typeCheckPages(pages.map((parts, index) => ({ name: `page${index}.md`, markdown: parts.join('\n') })))

test('a wrong sample is reported with its page and line', () => {
  const { errors } = check(['# Title', '', block('const a = 1\nconst b: string = a')])
  expect(errors).toEqual(["page0.md:5: Type 'number' is not assignable to type 'string'."])
})

test('a sample that does not parse is reported', () => {
  expect(check([block('const a = { ... }')]).errors).not.toEqual([])
})

test('a sample sees the values, types and imports above it, and may declare them again', () => {
  const outcome = check([
    block(
      "import { useState } from 'react'\nimport type { ReactNode } from 'react'\ninterface Dog { name: string }",
    ),
    block("export const { rex }: { rex: Dog } = { rex: { name: 'Rex' } }"),
    block('const view = (): ReactNode => <p>{useState(rex.name)[0]}</p>', 'tsx'),
    block('const rex = 1'),
    block('rex.toFixed()'),
  ])
  expect(outcome).toEqual({ sampleCount: 5, errors: [] })
})

test('pages share nothing', () => {
  const { errors } = check([block('const rex = 1')], [block('rex.toFixed()')])
  expect(errors).toEqual(["page1.md:2: Cannot find name 'rex'."])
})

test('what a page registers holds on that page alone', () => {
  const registering = (state) =>
    block(`import { query } from 'dogged-query'
declare module 'dogged-query' { interface Register { state: { ${state}: string } } }
query({ deps: (s) => [s.breed], fetch: async () => 1 })`)
  const { errors } = check([registering('breed')], [registering('colour')], [registering('breed')])
  expect(errors).toEqual([expect.stringMatching(/^page1.md:4: Property 'breed' does not exist/)])
})

test('a setup comment declares names out of sight, and their types count', () => {
  const { errors } = check(['<!-- setup', 'declare const age: number', '-->', block('age.trim()')])
  expect(errors).toEqual(["page0.md:5: Property 'trim' does not exist on type 'number'."])
})

test('a sample that names its file can be imported', () => {
  const { errors } = check([
    block("// app/dogs/[id]/page.tsx\nimport { age } from '../../store'\nage.toFixed()", 'tsx'),
    block('// app/store.ts\nexport const age = 1'),
  ])
  expect(errors).toEqual([])
})

test("a page's companion is checked against its samples", () => {
  const markdown = block('// store.ts\nexport const age = 1')
  const companions = [['age.test.ts', "import { age } from './store'\nage.trim()"]]
  const { errors } = typeCheckPages([{ name: 'page.md', markdown, companions }])
  expect(errors).toEqual([expect.stringMatching(/age.test.ts:2: Property 'trim' does not exist/)])
})

test('blocks in other languages are left alone, and indented blocks are checked', () => {
  const outcome = check([block('npm install', 'sh'), '- item', '  ```ts', '  missing()', '  ```'])
  expect(outcome).toEqual({ sampleCount: 1, errors: ["page0.md:7: Cannot find name 'missing'."] })
})

test('samples are checked against the built package', () => {
  const { errors } = check([block("import { constantBackoff } from 'dogged-query'\nconstantBackoff('soon')")])
  expect(errors).toEqual([expect.stringMatching(/^page0.md:3: Argument of type 'string'/)])
})

test('a link to a missing file or heading is reported, and no other', () => {
  const markdown = [
    '## `fetchJson(url, init?)`',
    '[a](#fetchjsonurl-init) [b](../CONTRIBUTING.md#commands) [c](https://example.com/x.md#y)',
    block('handlers[0](nothing)'),
    '[d](#gone) [e](gone.md) [f](../CONTRIBUTING.md#gone)',
  ].join('\n')
  expect(brokenLinks({ name: 'docs/page.md', markdown }, repositoryRoot)).toEqual([
    'docs/page.md: #gone leads to no heading.',
    'docs/page.md: gone.md leads to no file.',
    'docs/page.md: ../CONTRIBUTING.md#gone leads to no heading.',
  ])
})
