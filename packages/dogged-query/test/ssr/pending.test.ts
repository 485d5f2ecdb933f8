import { dehydrate, disposeQueries, hydrate, query, queryFamily, resetQueries } from 'dogged-query'
import { expect, it } from 'vitest'
import {
  advance,
  byHand,
  history,
  httpError,
  makeStore,
  track,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

/** A server that has begun to load `dogs`, and a browser that has yet to take that in. */
async function streaming(options?) {
  const [onServer, inBrowser] = [byHand(), byHand()]
  const server = makeStore(() => ({ dogs: query(onServer, undefined, { retry: false }) }))
  const browser = makeStore(() => ({ dogs: query(inBrowser, undefined, options) }))
  server.now.dogs.load()
  const data = dehydrate(server, { pending: true })
  await advance(10)
  return { server, browser, onServer, inBrowser, data }
}

it('hands over no running load unless it is asked to', async () => {
  const { server } = await streaming()
  expect(dehydrate(server)).toEqual({})
})

it.each([30_000, 0])('has the browser wait for the server, with a staleTime of %i', async (staleTime) => {
  const { browser, onServer, inBrowser, data } = await streaming({ staleTime })
  hydrate(browser, data)
  browser.now.dogs.watch()
  const loaded = track(browser.now.dogs.load())
  await advance(5000)
  expect(browser.now.dogs.status).toBe('loading')
  await onServer.last().resolve(['Rex'])
  await advance(1000)
  expect(browser.now.dogs).toMatchObject({ status: 'success', value: ['Rex'] })
  expect([loaded.value, inBrowser.calls]).toEqual([['Rex'], []])
})

it('takes the value in though nobody reads it yet', async () => {
  const { browser, onServer, data } = await streaming()
  hydrate(browser, data)
  await onServer.last().resolve(['Rex'])
  expect(browser.now.dogs.value).toEqual(['Rex'])
})

it.each([
  ['fails', ({ onServer }) => onServer.last().reject(httpError(500))],
  ['is disposed of', ({ server }) => disposeQueries(server)],
  ['never answers', () => advance(30_000)],
])('has the browser fetch and retry when the server %s', async (_name, end) => {
  const setting = await streaming()
  const { browser, inBrowser, data } = setting
  hydrate(browser, data)
  browser.now.dogs.watch()
  await advance()
  await end(setting)
  await advance()
  await inBrowser.last().reject(httpError(500))
  await inBrowser.last().resolve(['Bo'])
  expect([browser.now.dogs.value, inBrowser.calls.length]).toEqual([['Bo'], 2])
})

it("keeps a failure's error on the server", async () => {
  const { onServer, data } = await streaming()
  await onServer.last().reject(new Error('secret'))
  expect(await data.dogs.pending[0].promise).toBeUndefined()
})

it('has the browser fetch when the stream from the server breaks', async () => {
  const { browser, inBrowser } = await streaming()
  const pending = [{ key: '[]', promise: Promise.reject(new Error('Connection closed')) }]
  hydrate(browser, { dogs: { doggedQuery: 1, entries: [], pending } })
  browser.now.dogs.watch()
  await advance()
  expect(inBrowser.calls).toHaveLength(1)
})

it.each([
  ['has been through JSON', (pending) => JSON.parse(JSON.stringify(pending))],
  ['is damaged', () => [null, 7, { key: '[]' }]],
])('has the browser fetch when the list of loads %s', async (_name, spoil) => {
  const { browser, inBrowser, data } = await streaming()
  hydrate(browser, { dogs: { ...data.dogs, pending: spoil(data.dogs.pending) } })
  browser.now.dogs.watch()
  await advance()
  expect(inBrowser.calls).toHaveLength(1)
})

it("does not keep a user's own refresh waiting", async () => {
  const { browser, inBrowser, data } = await streaming()
  hydrate(browser, data)
  browser.now.dogs.trigger()
  await advance()
  expect(inBrowser.calls).toHaveLength(1)
})

it.each([
  ['the default staleTime', undefined, 10],
  ['a staleTime of 0', { staleTime: 0 }, 100],
])('refetches a load that was made stale while the server ran it, with %s', async (_, options, pause) => {
  const { browser, onServer, inBrowser, data } = await streaming(options)
  hydrate(browser, data)
  browser.now.dogs.watch()
  await advance(pause)
  browser.now.dogs.markStale()
  await advance(pause)
  await onServer.last().resolve(['Rex'])
  await inBrowser.last().resolve(['Rex', 'Bo'])
  expect(browser.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it("runs a push over the server's reply", async () => {
  const { browser, onServer, data } = await streaming()
  hydrate(browser, data)
  browser.now.dogs.watch()
  await advance(10)
  browser.now.dogs.update((dogs) => [...dogs, 'Bo'])
  await onServer.last().resolve(['Rex'])
  expect(browser.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it.each(['before', 'after'])('never shows a load that is taken in %s a logout', async (when) => {
  const { browser, onServer, inBrowser, data } = await streaming()
  const shown = history(browser, (s) => s.dogs.value)
  if (when === 'before') hydrate(browser, data)
  resetQueries(browser)
  await advance(10)
  hydrate(browser, data)
  browser.now.dogs.watch()
  await advance(10)
  await onServer.last().resolve("Ann's dogs")
  await inBrowser.last().resolve("Bob's dogs")
  expect(shown).toEqual([undefined, "Bob's dogs"])
})

it('streams the keys of a family, and a query with the one that it depends on', async () => {
  const make = (fetcher) =>
    makeStore(() => ({ owner: query(fetcher), dog: queryFamily(fetcher, (s) => [s.owner]) }))
  const [onServer, inBrowser] = [byHand(), byHand()]
  const [server, browser] = [make(onServer), make(inBrowser)]
  for (const id of [1, 2]) server.now.dog.at(id).load()
  hydrate(browser, dehydrate(server, { pending: true }))
  for (const id of [1, 2]) browser.now.dog.at(id).watch()
  await advance(10)
  await onServer.last().resolve('Ann')
  for (const call of onServer.calls.slice(1)) await call.resolve(`dog ${call.input}`)
  expect([1, 2].map((id) => browser.now.dog.at(id).value)).toEqual(['dog 1', 'dog 2'])
  expect(inBrowser.calls).toEqual([])
})

it('refetches if a push came before the run that waits for the server, and found no value', async () => {
  const { browser, onServer, inBrowser, data } = await streaming()
  hydrate(browser, data)
  browser.now.dogs.update((dogs) => [...dogs, 'Fido'])
  browser.now.dogs.watch()
  await advance(100)
  await onServer.last().resolve(['Rex'])
  await advance()
  await inBrowser.last().resolve(['Rex', 'Fido'])
  expect(browser.now.dogs.value).toEqual(['Rex', 'Fido'])
})
