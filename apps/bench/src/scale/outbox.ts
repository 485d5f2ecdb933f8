import { disposeQueries, type Effect, effect, type Query, queries, query } from 'dogged-query'
import { createOutbox, type OutboxStorage } from 'dogged-query/outbox'
import { createStore } from 'zustand/vanilla'
import { nextTask, time } from '../page/tasks'
import { verify } from '../page/verify'

interface Counter {
  total: Query<Counter, number>
  add: Effect<Counter, number>
}

/** In memory, to leave out the disk. */
export function memoryStorage(): { records: Map<string, string>; storage: OutboxStorage } {
  const records = new Map<string, string>()
  const storage: OutboxStorage = {
    entries: async () => [...records],
    set: async (key, text) => void records.set(key, text),
    del: async (key) => void records.delete(key),
  }
  return { records, storage }
}

/** The server answers nothing until every write is stored. */
export async function drainOutbox(writes: number, isOptimistic: boolean): Promise<number> {
  const { records, storage } = memoryStorage()
  const outbox = createOutbox({ name: crypto.randomUUID(), storage })
  let openServer = (): void => {}
  const serverOpen = new Promise<void>((resolve) => {
    openServer = resolve
  })
  let received = 0

  async function send(position: number): Promise<void> {
    await serverOpen
    verify('The next write to arrive', position, received++)
  }

  const store = createStore<Counter>()(
    queries(() => ({
      total: query(async () => received),
      add: effect(send, {
        outbox,
        optimistic: isOptimistic
          ? (_, { state, patch }) => patch(state.total, (total) => total + 1)
          : undefined,
      }),
    })),
  )
  await store.getState().total.load()

  const ms = await time(async () => {
    const calls = Array.from({ length: writes }, (_, position) => store.getState().add.trigger(position))
    while (records.size < writes) await nextTask()
    verify('The total shown', store.getState().total.value, isOptimistic ? writes : 0)
    openServer()
    await Promise.all(calls)
    while (records.size > 0) await nextTask()
  })
  verify('Writes received', received, writes)
  disposeQueries(store)
  return ms
}
