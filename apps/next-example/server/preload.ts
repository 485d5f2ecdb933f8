import { dehydrate, disposeQueries } from 'dogged-query'
import { createKennelStore, type Kennel } from '@/kennel/store'
import { openDatabase } from './database'

interface Preloaded<Value> {
  value: Value
  /** For `<Hydrate>`. */
  data: ReturnType<typeof dehydrate>
}

/** Loads queries in a store that belongs to this request alone. */
export async function preload<Value>(load: (kennel: Kennel) => Promise<Value>): Promise<Preloaded<Value>> {
  const store = createKennelStore(await openDatabase())
  try {
    const value = await load(store.getState())
    return { value, data: dehydrate(store) }
  } finally {
    disposeQueries(store)
  }
}
