import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { build } from 'esbuild'
import { expect, test, vi } from 'vitest'

// Every timer that must not hold the process is an hour long, so the limit below decides nothing by speed.
const HOUR = 3_600_000
const LIMIT = 60_000
vi.setConfig({ testTimeout: 2 * LIMIT })

async function runScript(body) {
  const { outputFiles } = await build({
    stdin: {
      contents: `
        import { createStore } from 'zustand/vanilla'
        import { disposeQueries, effect, queries, query, queryFamily } from './src/index'
        const make = (creator) => createStore(queries(creator))
        ${body}`,
      resolveDir: fileURLToPath(new URL('../..', import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  })
  const running = promisify(execFile)(process.execPath, ['--input-type=module'], { timeout: LIMIT })
  running.child.stdin.end(outputFiles[0].text)
  return (await running).stdout.trim()
}

test('a script that loads queries and ends exits, whatever housekeeping is pending', async () => {
  const printed = await runScript(`
    const options = { timeout: ${HOUR}, gcTime: ${HOUR}, staleTime: ${HOUR}, refetchInterval: ${HOUR} }
    const store = make(() => ({
      dogs: query(async () => 'dogs', () => [], { ...options, lazy: false }),
      dog: queryFamily(async (id) => id, () => [], options),
    }))
    console.log(await store.getState().dogs.load(), await store.getState().dog.at('Rex').load())`)
  expect(printed).toBe('dogs Rex')
})

test('a script that awaits a retry stays alive for it', async () => {
  const printed = await runScript(`
    const fetcher = async ({ attempt }) => {
      if (attempt < 2) throw new Error('down')
      return 'retry ' + attempt
    }
    const store = make(() => ({ dogs: query(fetcher, () => [], { retryDelay: () => 50 }) }))
    console.log(await store.getState().dogs.load())`)
  expect(printed).toBe('retry 2')
})

test('a script that awaits a hanging request stays alive for its timeout', async () => {
  const printed = await runScript(`
    const store = make(() => ({ dogs: query(() => new Promise(() => {}), () => [], { timeout: 50, retry: 0 }) }))
    console.log(await store.getState().dogs.load().catch((error) => error.name))`)
  expect(printed).toBe('TimeoutError')
})

test('a script exits once it disposes of a store that is waiting to retry', async () => {
  const printed = await runScript(`
    const fail = () => Promise.reject(new Error('down'))
    const store = make(() => ({ dogs: query(fail, () => [], { retryDelay: () => ${HOUR} }) }))
    store.getState().dogs.watch(({ status }) => status === 'retrying' && disposeQueries(store))
    console.log(await store.getState().dogs.load().catch((error) => error.name))`)
  expect(printed).toBe('AbortError')
})

test('promises that a script ignores raise no unhandled rejection', async () => {
  const printed = await runScript(`
    const fail = () => Promise.reject(new Error('down'))
    const store = make(() => ({
      failed: query(fail, () => [], { retry: false }),
      cancelled: query(fail),
      loaded: query(fail, () => [], { retry: false }),
      save: effect(fail),
    }))
    let unhandled = 0
    process.on('unhandledRejection', () => unhandled++)
    process.on('exit', () => console.log(unhandled, store.getState().failed.status, store.getState().save.status))
    const { failed, cancelled, loaded, save } = store.getState()
    failed.trigger()
    failed.trigger()
    cancelled.trigger()
    cancelled.cancel()
    loaded.load()
    loaded.load({ signal: AbortSignal.abort() })
    save.trigger()`)
  expect(printed).toBe('0 error error')
})
