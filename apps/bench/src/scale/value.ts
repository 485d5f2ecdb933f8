import { disposeQueries, type Query, queries, query } from 'dogged-query'
import { createStore } from 'zustand/vanilla'
import { time } from '../page/tasks'
import { verify } from '../page/verify'

interface Item {
  id: number
  name: string
  tags: string[]
  owner: { id: number; active: boolean }
}

interface Catalogue {
  items: Query<Catalogue, Item[]>
}

function jsonOfSize(megabytes: number): string {
  const items: string[] = []
  for (let id = 0, bytes = 0; bytes < megabytes * 1e6; id++) {
    const item: Item = { id, name: `Item ${id}`, tags: ['new', 'red'], owner: { id: id % 97, active: true } }
    const text = JSON.stringify(item)
    items.push(text)
    bytes += text.length + 1
  }
  return `[${items.join(',')}]`
}

/** Times the structural sharing alone: both replies are parsed beforehand. */
export async function refreshValue(megabytes: number): Promise<number> {
  const json = jsonOfSize(megabytes)
  let reply: Item[] = JSON.parse(json)
  const store = createStore<Catalogue>()(queries(() => ({ items: query(async () => reply) })))
  const before = await store.getState().items.load()

  reply = JSON.parse(json.replace('"Item 7"', '"Renamed"'))
  const ms = await time(store.getState().items.trigger)

  const changed = store.getState().items.value?.filter((item, index) => item !== before[index])
  verify('Items with a new identity', changed?.map((item) => item.name).join(), 'Renamed')
  disposeQueries(store)
  return ms
}
