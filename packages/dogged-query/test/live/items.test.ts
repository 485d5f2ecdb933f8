import { connection, effect, poll, stream } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  createBackend,
  history,
  httpError,
  makeStore,
  networkError,
  sleep,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { handFed } from './hand-fed.js'

withFakeClock()

describe("around an optimistic write, a stream's items", () => {
  async function room() {
    const [source, write] = [handFed(), byHand()]
    const store = makeStore(() => ({
      room: stream(source),
      say: effect(write, {
        retry: 1,
        retryDelay: () => 60_000,
        optimistic: (line, { state, patch }) =>
          patch(state.room, (lines) => (lines.includes(line) ? lines : `${lines}${line}`)),
      }),
    }))
    store.now.room.watch()
    await advance()
    await source.last().send('a')
    const shown = history(store, (s) => s.room.value)
    store.now.say.trigger('M')
    return { source, write, shown }
  }

  it.each([
    ['is in flight', () => {}],
    ['waits to be tried again', (write) => write.last().reject(httpError(500))],
  ])('show at once under its change while it %s', async (_name, block) => {
    const { source, write, shown } = await room()
    await block(write)
    await source.last().send('ab')
    await source.last().send('abMc')
    expect(shown).toEqual(['a', 'aM', 'abM', 'abMc'])
  })

  it('take the place of its change after a success, on the same source', async () => {
    const { source, write, shown } = await room()
    await write.last().resolve()
    await advance(5000)
    await source.last().send('am')
    expect([shown, source.opened.length]).toEqual([['a', 'aM', 'am'], 1])
  })

  it('stay when it is refused', async () => {
    const { source, write, shown } = await room()
    await source.last().send('ab')
    await write.last().reject(httpError(422))
    expect([shown.at(-1), source.opened.length]).toEqual(['ab', 1])
  })
})

describe('a burst', () => {
  async function* count(last) {
    for (let item = 1; item <= last; item++) yield item
  }
  async function* passOn(items) {
    for await (const item of items) yield await item
  }

  async function burst(source) {
    const store = makeStore(() => ({ news: stream(source) }))
    const [shown, watched] = [history(store, (s) => s.news.value), []]
    store.now.news.watch(({ value }) => value && value !== watched.at(-1) && watched.push(value))
    await advance(10)
    return { store, shown, watched }
  }

  it('is one update of the store, through several generators too, and a watcher gets each item', async () => {
    const { shown, watched } = await burst(() => passOn(passOn(count(60))))
    expect(shown).toEqual([undefined, 60])
    expect(watched).toEqual(Array.from({ length: 60 }, (_, index) => index + 1))
  })

  it('that never ends lets timers run', async () => {
    const { shown } = await burst(() => count(Infinity))
    expect(shown.slice(0, 3)).toEqual([undefined, 1000, 2000])
  })

  it('that ends in a failure shows its items first', async () => {
    const { store } = await burst(async function* () {
      yield* count(5)
      throw httpError(404)
    })
    expect(store.now.news).toMatchObject({ status: 'error', value: 5 })
  })
})

describe.each([
  ['a poll', (backend) => poll(backend.endpoint('feed'), undefined, { interval: 600_000 })],
  [
    'a stream',
    (backend) =>
      stream(async function* () {
        yield await backend.endpoint('feed')()
        await sleep(600_000)
      }),
  ],
])('trigger() on %s that is offline', (_name, make) => {
  it.each([
    ['its own request', () => ({})],
    ['the heartbeat', (backend) => ({ heartbeat: backend.endpoint('heartbeat') })],
  ])('probes at once, with %s', async (_how, options) => {
    const backend = createBackend({ down: true })
    const api = connection({ retryIntervals: [1000, 60_000], ...options(backend) })
    const store = makeStore(() => ({ api, feed: make(backend) }), viaApi)
    store.now.feed.watch()
    await advance(5000)
    expect(store.now.api.status).toBe('offline')
    backend.comeBack()
    store.now.feed.trigger()
    await advance()
    expect([store.now.api.status, store.now.feed.status]).toEqual(['online', 'success'])
  })
})

it("times a stream out and reopens it with React Native's signals, which have no reason", async () => {
  class BareController {
    signal = Object.assign(new EventTarget(), { aborted: false })
    abort() {
      this.signal.aborted = true
      this.signal.dispatchEvent(new Event('abort'))
    }
  }
  vi.stubGlobal('AbortController', BareController)
  const source = handFed()
  const store = makeStore(() => ({ news: stream(source) }))
  const stop = store.now.news.watch()
  await advance()
  await source.last().send('first')
  await advance(91_000)
  await source.last().fail(networkError())
  await advance(3000)
  await source.last().send('second')
  stop()
  await advance()
  expect(store.now.news.value).toBe('second')
  expect(source.opened.map(({ signal }) => signal.aborted)).toEqual([true, true, true])
})
