import { connection, resetQueries, stream } from 'dogged-query'
import { serverEvents } from 'dogged-query/sse'
import { describe, expect, it, vi } from 'vitest'
import { makeStore, viaApi } from '../connection/harness.js'
import { openStream, PATIENTLY, serve } from './serve.js'

vi.setConfig({ testTimeout: 30_000 })

const until = (condition) => vi.waitUntil(condition, PATIENTLY)

function follow(url) {
  const store = makeStore(
    () => ({
      api: connection({ retryIntervals: [10] }),
      clock: stream(
        ({ signal, previous }) => serverEvents(url, { signal, lastEventId: previous?.id }),
        undefined,
        { interval: 10 },
      ),
    }),
    viaApi,
  )
  return { store, stop: store.now.clock.watch() }
}

it.each(['destroy', 'end'])('resumes from the last event id after the server calls %s', async (close) => {
  const { url, requests } = await serve((response, count) =>
    openStream(response).write(`id: ${count}\ndata: tick\n\n`),
  )
  const { store } = follow(url)
  await until(() => store.now.clock.value?.id === '1')
  requests[0].response[close]()
  await until(() => store.now.clock.value?.id === '2')
  expect(requests.map((request) => request.headers['last-event-id'])).toEqual([undefined, '1'])
})

it('keeps its value behind a captive portal, and recovers', async () => {
  let portal = false
  const { url, requests } = await serve((response) =>
    portal
      ? response.writeHead(200, { 'Content-Type': 'text/html' }).end('<h1>Sign in</h1>')
      : openStream(response).write('data: tick\n\n'),
  )
  const { store } = follow(url)
  await until(() => store.now.clock.value)
  portal = true
  requests[0].response.end()
  await until(() => store.now.api.status === 'offline')
  expect(store.now.clock.value.data).toBe('tick')
  portal = false
  await until(() => store.now.api.status === 'online')
  expect(store.now.clock.status).toBe('success')
})

it('stops reconnecting when the server answers 204', async () => {
  const { url, requests } = await serve((response, count) =>
    count === 1 ? openStream(response).end('data: last\n\n') : response.writeHead(204).end(),
  )
  const { store } = follow(url)
  await until(() => store.now.clock.status === 'error' || requests.length > 2)
  expect(store.now.clock).toMatchObject({ status: 'error', error: { status: 204 }, value: { data: 'last' } })
  expect(store.now.api.status).toBe('online')
})

it('closes the socket when the last reader leaves', async () => {
  const { url, requests } = await serve((response) => openStream(response).write('data: tick\n\n'))
  const { store, stop } = follow(url)
  await until(() => store.now.clock.value)
  stop()
  await until(() => requests[0].closed)
  expect(requests).toHaveLength(1)
})

describe('an id that comes with no event', () => {
  /** Answers the nth request with the nth text, and keeps the last open. Gives the id that each resumed from. */
  async function resumptions(texts, start = follow) {
    const { url, requests } = await serve((response, count) =>
      openStream(response)[count < texts.length ? 'end' : 'write'](texts[count - 1] ?? ':\n'),
    )
    const { store } = start(url)
    await until(() => requests.length === texts.length)
    return { store, requests, ids: () => requests.map(({ headers }) => headers['last-event-id']) }
  }

  it('is where the stream resumes, before its first value and after it', async () => {
    const { ids } = await resumptions(['id: 4\n\n', ':\n', 'id: 5\ndata: tick\n\nid: 9\n\n', ':\n'])
    expect(ids()).toEqual([undefined, '4', '4', '9'])
  })

  it('is forgotten at a logout', async () => {
    const { store, requests, ids } = await resumptions(['id: 4\n\n', ':\n'])
    resetQueries(store)
    await until(() => requests.length === 3)
    expect(ids()).toEqual([undefined, '4', undefined])
  })

  it('is not sent for an app that does not resume', async () => {
    const { ids } = await resumptions(['id: 4\n\n', ':\n'], (url) => {
      const fetch = ({ signal }) => serverEvents(url, { signal })
      const store = makeStore(() => ({ clock: stream({ fetch, interval: 10 }) }))
      return { store, stop: store.now.clock.watch() }
    })
    expect(ids()).toEqual([undefined, undefined])
  })
})
