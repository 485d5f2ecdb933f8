import {
  disposeQueries,
  type Effect,
  type EffectContext,
  effect,
  type Query,
  queries,
  query,
} from 'dogged-query'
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
  const outbox = createOutbox({ name: crypto.randomUUID(), storage, owner: () => 'everyone' })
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
    await calls.at(-1)?.stored
    verify('The total shown', store.getState().total.value, isOptimistic ? writes : 0)
    openServer()
    await Promise.all(calls)
    while (records.size > 0) await nextTask()
  })
  verify('Writes received', received, writes)
  disposeQueries(store)
  return ms
}

interface Edit {
  id: string | number
  revision: number
}

interface Board {
  create: Effect<Board, { id: string }, Edit>
  edit: Effect<Board, Edit, Edit>
}

const WRITES_TO_A_CARD = 4

/** Each card is created under a temporary id and then edited, each edit on the revision that the last one gave. */
export async function drainCards(writes: number): Promise<number> {
  const { storage } = memoryStorage()
  const outbox = createOutbox({ name: crypto.randomUUID(), storage, owner: () => 'everyone' })
  let openServer = (): void => {}
  const serverOpen = new Promise<void>((resolve) => {
    openServer = resolve
  })
  const revisions: number[] = []

  async function create(): Promise<Edit> {
    await serverOpen
    return { id: revisions.push(1) - 1, revision: 1 }
  }

  function edit({ id, revision }: Edit, { previous }: EffectContext<Board, Edit>): Edit {
    const current = previous?.revision ?? revision
    verify(`The revision of card ${id}`, current, revisions[Number(id)])
    revisions[Number(id)] = current + 1
    return { id, revision: current + 1 }
  }

  const store = createStore<Board>()(
    queries<Board>(() => ({
      create: effect(create, { outbox, creates: { id: ({ id }) => id, savedId: ({ id }) => id } }),
      edit: effect(edit, { outbox, subject: ({ id }) => id }),
    })),
  )

  const ms = await time(async () => {
    const calls = Array.from({ length: writes }, (_, position) => {
      const id = `new-${Math.floor(position / WRITES_TO_A_CARD)}`
      const board = store.getState()
      return position % WRITES_TO_A_CARD
        ? board.edit.trigger({ id, revision: 1 })
        : board.create.trigger({ id })
    })
    await calls.at(-1)?.stored
    openServer()
    await Promise.all(calls)
  })
  verify(
    'Writes received',
    revisions.reduce((sum, revision) => sum + revision, 0),
    writes,
  )
  disposeQueries(store)
  return ms
}
