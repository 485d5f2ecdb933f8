import { disposeQueries, type Effect, effect, type Query, queries, query } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { createStore } from 'zustand/vanilla'
import { sleep } from '../page/tasks'
import { verify } from '../page/verify'
import { memoryStorage } from './outbox'

interface Counter {
  add: Effect<Counter>
  total: Query<Counter, number>
}

/** Short, so that a refetch has time to end between two writes. */
const latency = 1

/**
 * The GETs that sending a queue of writes causes, over all tabs. Each store is a tab that shows what the writes change.
 * They share the browser's locks and channels, and are not synced.
 */
export async function countRefetches(writes: number, tabs: number): Promise<number> {
  const { records, storage } = memoryStorage()
  const outbox = createOutbox({ name: crypto.randomUUID(), storage, owner: () => 'everyone' })
  let isOpen = false
  let total = 0
  let gets = 0

  async function add(): Promise<void> {
    do await sleep(latency)
    while (!isOpen)
    total++
  }

  async function getTotal(): Promise<number> {
    gets++
    await sleep(latency)
    return total
  }

  const stores = Array.from({ length: tabs }, () =>
    createStore<Counter>()(
      queries(() => ({
        add: effect(add, { outbox }),
        total: query(getTotal, (state) => [state.add], { lazy: false }),
      })),
    ),
  )
  const allShow = async (value: number): Promise<void> => {
    const shows = ({ total: shown, add: queue }: Counter): boolean =>
      shown.value === value && !shown.isFetching && !queue.isPending
    while (!stores.every((store) => shows(store.getState()))) await sleep(latency)
  }
  await allShow(0)
  for (let made = 0; made < writes; made++) stores[0]?.getState().add.trigger()
  while (records.size < writes) await sleep(latency)
  gets = 0
  isOpen = true
  await allShow(writes)
  verify('Writes received', total, writes)
  for (const store of stores) disposeQueries(store)
  return gets
}
