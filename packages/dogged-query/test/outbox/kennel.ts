import { connection, effect, query } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { advance, httpError, makeStore, networkError, sleep, track, viaApi } from '../connection/harness.js'
import { createStorage as createTextStorage } from '../support/storage'

/** The shared storage. `calls` leaves out notes and receipts, and `size` only the mark of the last logout. */
export function createStorage(records = {}) {
  const storage = createTextStorage(records)
  const keys = () => [...storage.texts.keys()].filter((key) => /\/\d{16}-[^#]*$/.test(key)).sort()
  const calls = () =>
    keys()
      .map((key) => JSON.parse(storage.texts.get(key)))
      .filter((record) => !record.ending)
  const size = () => [...storage.texts.keys()].filter((key) => !key.endsWith('/logout')).length
  return Object.assign(storage, { calls, size, inputs: () => calls().map(({ input }) => input) })
}

/** A server that honours idempotency keys. It refuses a dog called Bad, and can lose a reply. */
export function createServer({ down = false } = {}) {
  const applied = new Set()
  const server = {
    down,
    repliesToLose: 0,
    dogs: ['Rex'],
    received: [],
    inFlight: 0,
    peak: 0,
    names: () => server.received.map(({ name }) => name),
    async list() {
      await sleep(10)
      if (server.down) throw networkError()
      return [...server.dogs]
    },
    async add(name, { idempotencyKey }) {
      server.peak = Math.max(server.peak, ++server.inFlight)
      await sleep(20)
      server.inFlight--
      if (server.down) throw networkError()
      server.received.push({ name, idempotencyKey })
      if (name === 'Bad') throw httpError(422)
      if (!applied.has(idempotencyKey)) server.dogs.push(name)
      applied.add(idempotencyKey)
      if (server.repliesToLose && server.repliesToLose--) throw networkError()
      return `saved ${name}`
    },
  }
  return server
}

/** One page load: a list that starts with Rex, and a write to it through an outbox. */
export function openPage(server, storage, { connected = true, name = 'kennel', ...options } = {}) {
  const store = makeStore(
    () => {
      const outbox = createOutbox({ name, storage, owner: () => 'ann' })
      return {
        api: connection(),
        add: effect(server.add, {
          outbox,
          optimistic: (dog, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, dog]),
          ...options,
        }),
        addLoudly: effect((dog, context) => server.add(dog.toUpperCase(), context), { outbox }),
        dogs: query(server.list, (state) => [state.add], { initialValue: ['Rex'], lazy: false }),
      }
    },
    connected ? viaApi : undefined,
  )
  const add = async (...names) => {
    const calls = names.map((dog) => track(store.now.add.trigger(dog)))
    await advance()
    return calls
  }
  return { store, add }
}
