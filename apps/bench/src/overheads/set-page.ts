import { bindFields, field, queries, query } from 'dogged-query'
import { createStore, type StoreApi } from 'zustand/vanilla'
import { time } from '../page/tasks'
import { verify } from '../page/verify'

interface Form {
  draft: number
  filter: string
}

/** Each step gives the milliseconds of one `set` of a field that no query depends on. */
export interface SetPage {
  plain: (fields: number) => Promise<number>
  bound: (fields: number) => Promise<number>
}

const sets = 2000

const namesOf = (fields: number): string[] => Array.from({ length: fields }, (_, index) => `field${index}`)

async function timeSets(store: StoreApi<Form>): Promise<number> {
  let heard = 0
  store.subscribe(() => heard++)
  const type = async (): Promise<void> => {
    for (let draft = 1; draft <= sets; draft++) store.setState({ draft })
  }
  await type()
  const total = await time(type)
  verify('Updates', heard, 2 * sets)
  return total / sets
}

export const page: SetPage = {
  plain(fields) {
    const others = Object.fromEntries(namesOf(fields).map((name) => [name, { value: name }]))
    return timeSets(createStore<Form>(() => ({ draft: 0, filter: '', ...others })))
  },
  async bound(fields) {
    const store = createStore<Form>()(queries(() => ({ draft: 0, filter: '' })))
    const all = namesOf(fields).map((name) =>
      field(name, query({ deps: (state: Form) => [state.filter], fetch: async () => name })),
    )
    bindFields(store, ...all)
    await Promise.all(all.map((one) => one(store.getState()).load()))
    return timeSets(store)
  },
}
