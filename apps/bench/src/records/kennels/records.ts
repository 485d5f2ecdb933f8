import { field, queries, queryFamily, records } from 'dogged-query'
import { createStore } from 'zustand/vanilla'
import type { CreateKennel, Dog } from '../contenders'

export const createKennel: CreateKennel = (fetchList) => {
  const store = createStore(queries(() => ({})))
  const dogs = field(
    'dogs',
    records((dog: Dog) => dog.id),
  )
  const lists = field(
    'lists',
    queryFamily({ fetch: (list: number) => fetchList(list), holds: (found, { hold }) => hold(dogs, found) }),
  )
  return {
    load: (list) => lists(store.getState()).at(list).load(),
    read: (list) => lists(store.getState()).at(list).value,
    rename: (id, name) =>
      dogs(store.getState())
        .at(id)
        .update((dog) => ({ ...dog, name })),
  }
}
