import { disposeQueries, type QueryFamily, queries, queryFamily } from 'dogged-query'
import { createStore, type StoreApi } from 'zustand/vanilla'
import { rowAt } from '../page/table'
import { sleep, time } from '../page/tasks'
import { verify } from '../page/verify'
import type { Row } from '../subjects/subject'

interface Table {
  row: QueryFamily<Table, number, Row>
}

const shortGcTime = 500

function createTableStore(options: { gcTime?: number } = {}): StoreApi<Table> {
  return createStore<Table>()(
    queries(() => ({
      row: queryFamily(
        async (id: number) => rowAt(id, 1),
        () => [],
        options,
      ),
    })),
  )
}

function forEachKey<Result>(count: number, visit: (id: number) => Result): Result[] {
  return Array.from({ length: count }, (_, id) => visit(id))
}

async function loadAll(store: StoreApi<Table>, count: number): Promise<void> {
  const rows = await Promise.all(forEachKey(count, (id) => store.getState().row.at(id).load()))
  verify('Rows loaded', rows.filter((row, id) => row.id === id).length, count)
}

export async function loadKeys(count: number): Promise<number> {
  const store = createTableStore()
  const ms = await time(() => loadAll(store, count))
  disposeQueries(store)
  return ms
}

/** Two steps on one living store, so that the heap can be weighed before, between and after. */
export interface Collection {
  holdKeys: (count: number) => Promise<void>
  leaveKeys: () => Promise<void>
}

export function createCollection(): Collection {
  const store = createTableStore({ gcTime: shortGcTime })
  let readers: (() => void)[] = []
  return {
    holdKeys: async (count) => {
      readers = forEachKey(count, (id) => store.getState().row.at(id).watch())
      await loadAll(store, count)
    },
    leaveKeys: async () => {
      for (const stop of readers.splice(0)) stop()
      while (store.getState().row.entries().length > 0) await sleep(shortGcTime)
    },
  }
}
