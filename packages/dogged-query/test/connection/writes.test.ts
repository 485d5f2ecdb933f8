import { connection, disposeQueries, effect, query, resetQueries } from 'dogged-query'
import { expect, it } from 'vitest'
import {
  advance,
  byHand,
  createBackend,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

function kennel(options = {}, connectionOptions = {}) {
  const backend = createBackend({ down: true })
  const store = makeStore(
    () => ({
      api: connection(connectionOptions),
      dogs: query(backend.endpoint('dogs')),
      save: effect((name) => backend.endpoint(name)(), options),
    }),
    viaApi,
  )
  return { backend, store }
}

async function offlineKennel(options?, connectionOptions?) {
  const made = kennel(options, connectionOptions)
  made.store.now.dogs.watch()
  await advance(5000)
  return made
}

it('holds a write unsent while offline, and sends it once when the server is back', async () => {
  const { backend, store } = await offlineKennel()
  const call = track(store.now.save.trigger('Rex'))
  await advance(60_000)
  expect(backend.times('Rex')).toEqual([])
  expect(store.now.save).toMatchObject({ isPending: true, pending: ['Rex'] })
  backend.comeBack()
  await advance(4000)
  expect(call.state).toBe('resolved')
  expect(backend.times('Rex')).toHaveLength(1)
})

it('does not strand a write that is all that waits', async () => {
  const { backend, store } = kennel()
  store.now.dogs.load()
  await advance(60_000)
  backend.comeBack()
  const call = track(store.now.save.trigger('Rex'))
  await advance(4000)
  expect(call.state).toBe('resolved')
})

it('does not send again a write that was sent and failed, but notices the outage', async () => {
  const { backend, store } = kennel()
  const call = track(store.now.save.trigger('Rex'))
  await advance()
  expect(call.state).toBe('rejected')
  expect(store.now.api.status).toBe('retrying')
  backend.comeBack()
  await advance(60_000)
  expect(backend.times('Rex')).toEqual([0])
})

it('sends a write that has retry again on the schedule of the connection, with one idempotency key', async () => {
  const write = byHand()
  const store = makeStore(() => ({ api: connection(), save: effect(write, { retry: 1 }) }), viaApi)
  const call = track(store.now.save.trigger('Rex'))
  for (const wait of [0, 1000, 3000, 3000]) {
    await advance(wait)
    await write.last().reject(networkError())
  }
  await advance(3000)
  await write.last().resolve('saved')
  expect(write.times()).toEqual([0, 1000, 4000, 7000, 10_000])
  expect(new Set(write.calls.map((sent) => sent.idempotencyKey)).size).toBe(1)
  expect(call.value).toBe('saved')
})

it('takes only the connection from the defaults of the store', async () => {
  const backend = createBackend({ down: true })
  const store = makeStore(() => ({ api: connection(), save: effect(backend.endpoint('save')) }), {
    ...viaApi,
    retry: 5,
  })
  store.now.save.trigger()
  await advance(60_000)
  expect(backend.times()).toEqual([0])
})

it('keeps serial writes in order through an outage', async () => {
  const { backend, store } = await offlineKennel({ serial: true })
  for (const name of ['Ace', 'Bo', 'Cy']) store.now.save.trigger(name)
  await advance(10_000)
  backend.comeBack()
  await advance(5000)
  expect(backend.requests.map(({ name }) => name).filter((name) => name !== 'dogs')).toEqual([
    'Ace',
    'Bo',
    'Cy',
  ])
})

it('does not time out a write while it waits unsent', async () => {
  const { backend, store } = await offlineKennel({ timeout: 1000 })
  const call = track(store.now.save.trigger('Rex'))
  await advance(20_000)
  backend.comeBack()
  await advance(4000)
  expect(call.state).toBe('resolved')
})

it.each([
  ['logout', resetQueries],
  ['disposal', disposeQueries],
])('never sends a waiting write after %s', async (_name, end) => {
  const { backend, store } = await offlineKennel()
  const call = track(store.now.save.trigger('Rex'))
  await advance(100)
  end(store)
  backend.comeBack()
  await advance(60_000)
  expect(call.error?.name).toBe('AbortError')
  expect(backend.times('Rex')).toEqual([])
})
