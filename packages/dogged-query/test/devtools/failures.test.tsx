// @vitest-environment happy-dom
import { screen } from '@testing-library/react'
import { connection, effect, HttpError, poll, query, SchemaError } from 'dogged-query'
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { counting, failing, statusError } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, details, enter, factsOf, press, rows, select, showPanel } from './panel'

withReact()

const DOGS_URL = 'https://kennel.test/dogs'
const httpError = (status, body) =>
  new HttpError({ status, statusText: '', headers: new Headers(), url: DOGS_URL }, body)

async function factsOfFailure(error) {
  const { store, dogs } = dogStore(failing(error), { retry: 0 })
  await showPanel(store)
  await change(() => dogs().watch())
  select('dogs')
  return factsOf(details())
}

async function offlineStore() {
  const store = storeOf(
    () => ({
      api: connection(),
      dogs: query(failing(statusError(503))),
      cats: query(counting()),
      add: effect(counting()),
    }),
    { connection: (state) => state.api },
  )
  await showPanel(store)
  await change(() => store.getState().dogs.watch())
  await tick(4100)
  return store
}

test('a paused query shows its failure, and one that was never tried shows the connection’s', async () => {
  const store = await offlineStore()
  await change(() => store.getState().cats.watch())
  for (const name of ['dogs', 'cats']) {
    select(name)
    expect(factsOf(details())).toMatchObject({ Status: 'paused', Failure: 'Error: HTTP 503' })
  }
  await press('Timeline', 'tab')
  expect(bars()).toContainEqual(expect.stringMatching(/^cats: paused \d+ ms \(Error: HTTP 503\)$/))
})

test('a call that waits unsent shows the connection’s failure', async () => {
  const store = await offlineStore()
  await change(() => store.getState().add.trigger('Rex'))
  await press('Writes', 'tab')
  select('add "Rex"')
  expect(factsOf(details())).toMatchObject({ Status: 'paused', Failure: 'Error: HTTP 503' })
})

test('the Failed filter finds a poll that fails on every try and a query that is retrying, until they recover', async () => {
  let isDown = true
  const fetcher = async () => (isDown ? Promise.reject(statusError(500)) : 'fine')
  const store = storeOf(() => ({ news: poll(fetcher), dogs: query(fetcher), cats: query(counting()) }))
  await showPanel(store)
  await change(() => Object.values(store.getState()).map((node) => node.watch()))
  enter('Filter by status', 'Failed')
  for (let second = 0; second < 10; second++) {
    await tick(1000)
    expect(rows().map((row) => row.split(' ')[0])).toEqual(['news', 'dogs'])
  }
  isDown = false
  await tick(10_000)
  expect(rows()).toEqual([])
})

test('an HTTP failure shows its URL and body, in the details and on the timeline', async () => {
  expect(await factsOfFailure(httpError(422, { error: 'blank' }))).toMatchObject({
    Failure: 'HttpError: HTTP 422',
    URL: DOGS_URL,
    Body: '{ error: "blank" }',
  })
  await press('Timeline', 'tab')
  expect(bars()).toEqual([
    `dogs ["collie"]: failed (HttpError: HTTP 422 from ${DOGS_URL}: {error: "blank"}), gave up`,
  ])
})

test('so does one of a client that keeps them in response and config', async () => {
  const error = Object.assign(new Error('no'), { config: { url: DOGS_URL }, response: { data: 'Full' } })
  expect(await factsOfFailure(error)).toMatchObject({ URL: DOGS_URL, Body: '"Full"' })
})

test('the details do not cut a long failure, and show its cause', async () => {
  const message = `${'very '.repeat(200)}long`
  expect(await factsOfFailure(new Error(message, { cause: new TypeError('refused') }))).toMatchObject({
    Failure: `Error: ${message}`,
    Cause: 'TypeError: refused',
  })
})

test('a reply that fails its schema shows every issue', async () => {
  const { Issues } = await factsOfFailure(new SchemaError(DOGS_URL, [{ message: 'one' }, { message: 'two' }]))
  expect(Issues).toBe('[ { message: "one" }, { message: "two" } ]')
})

test('a connection shows the URL and body of its failure', async () => {
  const store = storeOf(() => ({ api: connection(), dogs: query(failing(httpError(503, 'Back soon'))) }), {
    connection: (state) => state.api,
  })
  await showPanel(store, 'connections')
  await change(() => store.getState().dogs.watch())
  expect(factsOf(screen.getByRole('region', { name: 'api' }))).toMatchObject({
    URL: DOGS_URL,
    Body: '"Back soon"',
  })
})
