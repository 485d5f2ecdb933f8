import { connection, effect, fetchJson, poll } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  httpError,
  makeStore,
  networkError,
  START,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { sendJson, serve } from '../support/server.js'

describe.each([
  ['undefined', (call) => call.resolve()],
  ['a 204', (call) => call.reject(httpError(204))],
  ['a 304', (call) => call.reject(httpError(304))],
  ["a client's 304", (call) => call.reject({ response: { status: 304 } })],
])('a poll that ends in %s', (_name, noNews) => {
  withFakeClock()

  async function board() {
    const read = byHand()
    const store = makeStore(
      () => ({
        api: connection(),
        board: poll(read),
        edit: effect(async () => {}, {
          optimistic: (text, { state, patch }) => patch(state.board, () => text),
        }),
      }),
      viaApi,
    )
    store.now.board.watch()
    await advance()
    return { store, read }
  }

  it('keeps its value and its age, and asks again from there', async () => {
    const { store, read } = await board()
    await read.last().resolve('first')
    await advance(1000)
    await noNews(read.last())
    expect(store.now.board).toMatchObject({ status: 'success', value: 'first', updatedAt: START })
    expect([store.now.api.status, read.calls.length, read.last().previous]).toEqual(['online', 3, 'first'])
  })

  it('keeps the change of a write that has succeeded', async () => {
    const { store, read } = await board()
    await read.last().resolve('first')
    await store.now.edit.trigger('mine')
    for (let count = 0; count < 2; count++) {
      await advance(1000)
      await noNews(read.last())
    }
    expect(store.now.board.value).toBe('mine')
  })

  it('goes on loading, at its interval, until it has a first value', async () => {
    const { store, read } = await board()
    await noNews(read.last())
    await advance(100)
    expect([store.now.board.isLoading, read.times()]).toEqual([true, [0, 100]])
    await read.last().resolve('first')
    expect(store.now.board.value).toBe('first')
  })

  it.each([true, false])('ends an outage (with a value: %s)', async (hasValue) => {
    const { store, read } = await board()
    if (hasValue) await read.last().resolve('first')
    await advance(100)
    await read.last().reject(networkError())
    await advance(1000)
    await noNews(read.last())
    expect(store.now.api.status).toBe('online')
    expect(store.now.board).toMatchObject({
      status: hasValue ? 'success' : 'loading',
      lastFailure: undefined,
    })
  })
})

it.each([204, 304])("takes a real server's %i for no news", async (status) => {
  const { url, requests } = await serve((response, _request, index) =>
    index ? response.writeHead(status).end() : sendJson(response, { version: 7 }),
  )
  const board = poll({
    fetch: ({ previous, signal }) => fetchJson(`${url}/${previous?.version}`, { signal }),
    interval: 1,
  })
  const store = makeStore(() => ({ board }))
  store.now.board.watch()
  await vi.waitFor(() => expect(requests.length).toBeGreaterThan(3), { timeout: 30_000 })
  expect([store.now.board.status, store.now.board.value, requests[3].url]).toEqual([
    'success',
    { version: 7 },
    '/7',
  ])
})
