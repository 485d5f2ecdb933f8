import { connection, disposeQueries, effect, poll, resetQueries, stream } from 'dogged-query'
import { acrossTabs } from 'dogged-query/tabs'
import { beforeEach, describe, expect, it } from 'vitest'
import {
  advance,
  byHand,
  history,
  makeStore,
  networkError,
  START,
  sleep,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

/** It answers a poll at once if that is behind, and else when there is news. Going down cuts every request. */
function createServer() {
  let changed = []
  const server = {
    value: 'a',
    isDown: false,
    requests: 0,
    change(fields) {
      Object.assign(server, fields)
      for (const wake of changed) wake()
      changed = []
      return advance(200)
    },
    async poll({ previous }) {
      server.requests++
      await sleep(10)
      while (!server.isDown && server.value === previous) await new Promise((wake) => changed.push(wake))
      if (server.isDown) throw networkError()
      return server.value
    },
    async *stream() {
      for (let previous = null; ; yield previous) previous = await server.poll({ previous })
    },
  }
  return server
}

describe.each([
  ['poll', poll],
  ['stream', stream],
])('tabs that share a %s', (kind, make) => {
  async function openTab(server, options?) {
    const said = []
    const store = makeStore(
      () => ({
        api: connection({ onStatus: (isOnline) => said.push(isOnline), ...options }),
        feed: make({ fetch: server[kind], share: acrossTabs('feed') }),
        say: effect(() => sleep(50), {
          optimistic: (text, { state, patch }) =>
            patch(state.feed, (value) => (value.includes(text) ? value : value + text)),
        }),
      }),
      viaApi,
    )
    const stop = store.now.feed.watch()
    await advance(200)
    return { store, said, stop, feed: () => store.now.feed }
  }

  async function twoTabs(options?) {
    const server = createServer()
    return { server, holder: await openTab(server, options), other: await openTab(server, options) }
  }

  it("give a newcomer the value's true age", async () => {
    const { server } = await twoTabs()
    await advance(60_000)
    expect((await openTab(server)).feed()).toMatchObject({ value: 'a', updatedAt: START + 10 })
  })

  it.each(['feed', 'api'])(
    'restart a holder that has stopped when the other calls %s.retryNow()',
    async (name) => {
      const { server, holder, other } = await twoTabs({ maxRetries: 2 })
      await server.change({ isDown: true })
      await advance(20_000)
      expect(holder.store.now.api.status).toBe('stopped')
      await server.change({ isDown: false, value: 'b' })
      other.store.now[name].retryNow()
      await advance(200)
      expect([holder.feed().value, other.feed().value, other.feed().status]).toEqual(['b', 'b', 'success'])
    },
  )

  it('show in a follower when the holder next tries, and that it has stopped trying', async () => {
    const { server, holder, other } = await twoTabs({ maxRetries: 3 })
    await server.change({ isDown: true })
    const { nextRetryAt } = holder.store.now.api
    expect(nextRetryAt).toBeGreaterThan(Date.now())
    expect(other.feed()).toMatchObject({ status: 'paused', nextRetryAt })
    const dates = history(other.store, (s) => s.feed.nextRetryAt)
    await advance(20_000)
    expect([holder.store.now.api.status, other.feed().status]).toEqual(['stopped', 'paused'])
    expect(dates.indexOf(undefined)).toBe(dates.length - 1)
    other.feed().retryNow()
    await advance(100)
    expect(other.feed().nextRetryAt).toBeGreaterThan(Date.now())
  })

  async function afterStepDown(options?) {
    const tabs = await twoTabs(options)
    await tabs.server.change({ isDown: true })
    await advance(20_000)
    tabs.holder.stop()
    await advance(200)
    tabs.holder.feed().watch()
    await advance(200)
    return tabs
  }

  it('bring a former holder back online with the server', async () => {
    const { server, holder } = await afterStepDown()
    await server.change({ isDown: false, value: 'b' })
    await advance(5000)
    expect([holder.store.now.api.status, holder.said, holder.feed().value]).toEqual([
      'online',
      [false, true],
      'b',
    ])
  })

  it('go on when a tab that had stopped takes over', async () => {
    const { server, holder, other } = await afterStepDown({ maxRetries: 2 })
    await server.change({ isDown: false, value: 'b' })
    disposeQueries(other.store)
    await advance(5000)
    expect([holder.store.now.api.status, holder.feed().value]).toEqual(['online', 'b'])
  })

  it('answer trigger() in a follower, while the server is down, with a pause and the true age', async () => {
    const { server, other } = await twoTabs()
    await server.change({ isDown: true })
    await advance(20_000)
    const { requests } = server
    const triggered = track(other.feed().trigger())
    await advance(100)
    expect(other.feed()).toMatchObject({ status: 'paused', value: 'a', updatedAt: START + 10 })
    expect([triggered.state, server.requests - requests]).toEqual(['pending', 1])
    await server.change({ isDown: false, value: 'b' })
    await advance(3000)
    expect(triggered.value).toBe('b')
  })

  it("keep a follower's optimistic change until the server's value has it", async () => {
    const { server, other } = await twoTabs()
    const shown = history(other.store, (s) => s.feed.value)
    other.store.now.say.trigger('B')
    await advance(2000)
    await openTab(server)
    await advance(2000)
    await server.change({ value: 'ab' })
    expect(shown).toEqual(['a', 'aB', 'ab'])
  })

  it('never give a tab that has logged out the value from before', async () => {
    const { server, holder, other } = await twoTabs()
    const third = await openTab(server)
    server.value = 'for the next user'
    resetQueries(other.store)
    const shown = history(other.store, (s) => s.feed.value)
    await advance(1000)
    expect(shown).toEqual([undefined, 'for the next user'])
    await server.change({ value: 'b' })
    expect([holder, other, third].map((tab) => tab.feed().value)).toEqual(['b', 'b', 'b'])
  })

  it('nor when it is the holder that has logged out', async () => {
    const { server, holder } = await twoTabs()
    server.value = 'for the next user'
    resetQueries(holder.store)
    const shown = history(holder.store, (s) => s.feed.value)
    await advance(1000)
    expect(shown).toEqual([undefined, 'for the next user'])
  })

  it('leave a tab alone that was opened after the logout', async () => {
    const server = createServer()
    const first = await openTab(server)
    first.stop()
    resetQueries(first.store)
    await advance(1000)
    const second = await openTab(server)
    const shown = history(second.store, (s) => s.feed.value)
    first.feed().watch()
    await advance(1000)
    expect([shown, first.feed().value]).toEqual([['a'], 'a'])
  })

  if (kind === 'poll') {
    it('run a push in a follower over the reply that the holder had asked for', async () => {
      const { server, other } = await twoTabs()
      other.feed().update((value) => `${value}!`)
      await server.change({ value: 'b' })
      expect(other.feed().value).toBe('b!')
    })
  }
})

it("settles a follower's load when the holder is told that there is no news", async () => {
  const read = byHand()
  const [, other] = [0, 1].map(() => {
    const store = makeStore(() => ({ feed: poll({ fetch: read, staleTime: 0, share: acrossTabs('feed') }) }))
    store.now.feed.watch()
    return store
  })
  await advance(200)
  await read.last().resolve('a')
  await advance(200)
  const loaded = track(other.now.feed.load())
  await read.last().resolve(undefined)
  await advance(200)
  expect(loaded.value).toBe('a')
})
