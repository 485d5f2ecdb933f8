import { connection, stream } from 'dogged-query'
import { serverEvents } from 'dogged-query/sse'
import { describe, expect, it, vi } from 'vitest'
import { advance, elapsed, makeStore, networkError, viaApi, withFakeClock } from '../connection/harness.js'

withFakeClock()

/** A stream over a mock of `fetch`, so that a fake clock can time it. */
async function news(wrap = (events) => events) {
  const opened = []
  vi.stubGlobal('fetch', async () => {
    const body = new ReadableStream({ start: (socket) => void opened.push({ socket, at: elapsed() }) })
    return new Response(body, { headers: { 'Content-Type': 'text/event-stream' } })
  })
  const source = ({ signal }) => wrap(serverEvents('http://kennel.test/news', { signal }))
  const store = makeStore(() => ({ api: connection(), news: stream(source) }), viaApi)
  store.now.news.watch()
  await advance()
  const send = (text) => {
    opened.at(-1).socket.enqueue(new TextEncoder().encode(text))
    return advance()
  }
  return { store, send, socket: () => opened.at(-1).socket, times: () => opened.map(({ at }) => at) }
}

async function* dataOf(events) {
  for await (const { data } of events) yield data
}

describe('a keep-alive comment', () => {
  it.each(['', 'data: first\n\n'])(
    'starts the timeout again, through a generator too, after %j',
    async (first) => {
      const { store, send, times } = await news(dataOf)
      await send(first)
      for (let count = 0; count < 10; count++) {
        await advance(60_000)
        await send(': alive\n\n')
      }
      expect([times(), store.now.api.status]).toEqual([[0], 'online'])
      await advance(91_000)
      expect(times()).toEqual([0, 691_000])
    },
  )

  it('updates nothing', async () => {
    const { store, send } = await news()
    await send('data: first\n\n')
    const before = store.now
    await send(': alive\n\n')
    expect(store.now).toBe(before)
  })

  it('ends an outage', async () => {
    const { store, send, socket } = await news()
    await send('data: first\n\n')
    socket().error(networkError())
    await advance(1000)
    await send(': alive\n\n')
    expect([store.now.api.status, store.now.news.status]).toEqual(['online', 'success'])
  })
})

describe('retry:', () => {
  it.each([
    ['ends', (socket) => socket.close()],
    ['breaks', (socket) => socket.error(networkError())],
  ])('is the wait each time that the stream %s', async (_name, end) => {
    const { send, socket, times } = await news()
    await send('retry: 20000\n\n')
    for (let count = 0; count < 2; count++) {
      await send('data: news\n\n')
      end(socket())
      await advance(19_999)
      expect(times()).toHaveLength(count + 1)
      await advance(2)
      expect(times()).toHaveLength(count + 2)
    }
  })

  it.each([
    ['retry: 50\n\n', 50],
    ['retry: soon\n\n', 1000],
    ['retry: -5\n\n', 1000],
  ])('as %j gives a wait of %i ms', async (text, wait) => {
    const { send, socket, times } = await news()
    await send(text)
    socket().close()
    await advance(1000)
    expect(times()).toEqual([0, wait])
  })

  it.each(['trigger', 'retryNow'])('does not hold up %s()', async (method) => {
    const { store, send, socket, times } = await news()
    await send('retry: 20000\ndata: news\n\n')
    socket().close()
    await advance(100)
    store.now.news[method]()
    await advance()
    expect(times()).toEqual([0, 100])
  })
})

it('makes one update of the events in one chunk', async () => {
  const { store, send } = await news(dataOf)
  const listener = vi.fn()
  await send('data: first\n\n')
  store.subscribe(listener)
  await send(Array.from({ length: 200 }, (_, index) => `data: ${index}\n\n`).join(''))
  expect([store.now.news.value, listener.mock.calls.length]).toEqual(['199', 1])
})
