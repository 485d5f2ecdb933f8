import { connection, disposeQueries, effect, onQueryEvent, query } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { vi } from 'vitest'
import { advance, elapsed, makeStore, sleep, track, viaApi } from '../connection/harness.js'
import { createStorage } from './kennel.js'

export const never = () => new Promise(() => {})

/** A server that honours idempotency keys, and fails a write with whatever `fault(name, request)` gives. */
function createServer(latency) {
  const applied = new Set()
  const server = {
    fault: undefined,
    readFault: undefined,
    dogs: ['Rex'],
    requests: [],
    reads: [],
    names: () => server.requests.map(({ name }) => name),
    times: () => server.requests.map(({ at }) => at),
    /** Fails the next writes with these errors, one each. */
    failNext(...errors) {
      server.fault = () => errors.shift()
    },
    async list(tab) {
      const [error, dogs] = [server.readFault?.(), [...server.dogs]]
      server.reads.push(tab)
      await sleep(10)
      if (error) throw error
      return dogs
    },
    async add(name, { idempotencyKey, signal, state }, tab) {
      const request = { name, idempotencyKey, signal, tab, user: state.user, at: elapsed() }
      server.requests.push(request)
      const error = await server.fault?.(name, request)
      if (latency) await sleep(latency)
      if (error) throw error
      if (!applied.has(idempotencyKey)) server.dogs.push(name)
      applied.add(idempotencyKey)
      return `saved ${name}`
    },
  }
  return server
}

/** One origin: a server, a storage, and any number of tabs that write to the one through the other. */
export function createShelter({ records = {}, latency = 0 } = {}) {
  const server = createServer(latency)
  const storage = createStorage(records)
  let opened = 0

  function open({
    effects = ['add'],
    api = {},
    outbox: outboxOptions = {},
    user = 'ann',
    defaults = {},
    ...options
  } = {}) {
    const tab = opened++
    const [told, events] = [[], []]
    const page = new EventTarget()
    const outbox = createOutbox({ name: 'kennel', storage, ...outboxOptions })
    const write = () =>
      effect((name, context) => server.add(name, context, tab), {
        outbox,
        optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name]),
        onSuccess: (result) => told.push(result),
        onError: (error, name) => told.push(`${name}: ${error.status ?? error.message}`),
        ...options,
      })
    // Each tab listens to a document of its own.
    vi.stubGlobal('document', page)
    const store = makeStore(
      () => ({
        user,
        api: connection(api),
        ...Object.fromEntries(effects.map((name) => [name, write()])),
        dogs: query(
          () => server.list(tab),
          (state) => effects.map((name) => state[name]),
          { initialValue: ['Rex'], lazy: false },
        ),
      }),
      { ...viaApi, owner: (state) => state.user, ...defaults },
    )
    onQueryEvent(store, (event) => event.kind === 'effect' && events.push(event))
    return {
      store,
      told,
      events,
      outbox,
      get now() {
        return store.now
      },
      parked: () => store.now.add.parked.map(({ input }) => input),
      async add(...names) {
        const calls = names.map((name) => track(store.now.add.trigger(name)))
        await advance(10)
        return calls
      },
      async close() {
        disposeQueries(store)
        await advance(10)
      },
      freeze: () => page.dispatchEvent(new Event('freeze')),
      thaw: () => page.dispatchEvent(new Event('resume')),
    }
  }

  return { server, storage, stored: storage.calls, open }
}

/** Another tab's end of the outbox's channel, to play what a test needs of it. */
export function tapChannel() {
  const channel = new BroadcastChannel('dogged-query:outbox:kennel')
  const heard = []
  channel.onmessage = ({ data }) => heard.push(data)
  return { heard, post: (message) => channel.postMessage(message) }
}
