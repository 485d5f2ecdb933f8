import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, test } from 'vitest'

const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url))
const APP = fromHere('./generated-app.ts')
const { options } = ts.getParsedCommandLineOfConfigFile(
  fromHere('../../tsconfig.type-tests.json'),
  {},
  ts.sys,
)

/** `write(index)` for each resource. A resource has two endpoints: a read and a write. */
const each = (endpoints: number, write: (index: number) => string) =>
  Array.from({ length: endpoints / 2 }, (_, index) => write(index)).join('\n')

const openApiApp = (endpoints: number) => `
import { fromOpenApi } from 'dogged-query/openapi'
import createClient from 'openapi-fetch'
interface Paths {${each(
  endpoints,
  (n) => `'/things${n}/{id}': {
    get: { parameters: { path: { id: number } }; responses: { 200: { content: { 'application/json': { size${n}: number } } } } }
    put: {
      parameters: { path: { id: number } }
      requestBody: { content: { 'application/json': { size${n}: number } } }
      responses: { 200: { content: { 'application/json': { size${n}: number } } } }
    }
  }`,
)}}
const api = fromOpenApi('api', createClient<Paths>(), {${each(endpoints, (n) => `'/things${n}/{id}': { refetchInterval: (thing) => thing?.size${n} ?? false },`)}})
${each(
  endpoints,
  (n) => `api.query('/things${n}/{id}').at({ path: { id: 1 } })({}).value?.size${n}.toFixed()
  api.effect('put', '/things${n}/{id}', { onSuccess: (thing) => thing.size${n} })({}).trigger({ path: { id: 1 }, body: { size${n}: 1 } })`,
)}`

const trpcApp = (endpoints: number) => `
import { createTRPCClient } from '@trpc/client'
import { initTRPC } from '@trpc/server'
import { fromTrpc } from 'dogged-query/trpc'
const { router, procedure } = initTRPC.create()
const root = router({${each(
  endpoints,
  (n) => `things${n}: {
    byId: procedure.input((input) => input as { id: number }).query(() => ({ size${n}: 1 })),
    save: procedure.input((input) => input as { size${n}: number }).mutation(({ input }) => input),
  },`,
)}})
const trpc = fromTrpc('trpc', createTRPCClient<typeof root>({ links: [] }), {${each(endpoints, (n) => `'things${n}.byId': { refetchInterval: (thing) => thing?.size${n} ?? false },`)}})
${each(
  endpoints,
  (n) => `trpc.things${n}.byId.query().at({ id: 1 })({}).value?.size${n}.toFixed()
  trpc.things${n}.save.effect({ onSuccess: (thing) => thing.size${n} })({}).trigger({ size${n}: 1 })`,
)}`

const realHost = ts.createCompilerHost(options)
const parsed = new Map<string, ts.SourceFile | undefined>()

/** How many types the compiler instantiates to check `text`, which must have no error. */
function instantiationsIn(text: string): number {
  const getSourceFile: ts.CompilerHost['getSourceFile'] = (path, version) => {
    if (path === APP) return ts.createSourceFile(path, text, version)
    if (!parsed.has(path)) parsed.set(path, realHost.getSourceFile(path, version))
    return parsed.get(path)
  }
  const program = ts.createProgram([APP], options, { ...realHost, getSourceFile })
  const app = program.getSourceFile(APP)
  const errors = [...program.getSyntacticDiagnostics(app), ...program.getSemanticDiagnostics(app)]
  expect(errors.slice(0, 3).map((error) => ts.formatDiagnostic(error, realHost))).toEqual([])
  return program.getInstantiationCount()
}

test.each([
  ['fromOpenApi', openApiApp],
  ['fromTrpc', trpcApp],
])(
  'with %s, the last of 500 endpoints cost the compiler no more than the first',
  { timeout: 300_000 },
  (_name, app) => {
    const [few, some, all] = [20, 100, 500].map((endpoints) => instantiationsIn(app(endpoints)))
    const [early, late] = [(some - few) / 80, (all - some) / 400]
    expect(early).toBeGreaterThan(0)
    expect(late / early).toBeLessThan(1.02)
  },
)
