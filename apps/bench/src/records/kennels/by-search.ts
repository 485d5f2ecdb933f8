import { QueryClient } from '@tanstack/react-query'
import type { CreateKennel, Dog } from '../contenders'
import { listsIn, renamed } from './tanstack'

/** The quickest way by hand: the lists that lack the record are only read. */
export const createKennel: CreateKennel = (fetchList) => {
  const client = new QueryClient()
  return {
    ...listsIn(client, fetchList),
    rename(id, name) {
      for (const [key, dogs] of client.getQueriesData<Dog[]>({ queryKey: ['lists'] })) {
        if (dogs?.some((dog) => dog.id === id)) client.setQueryData(key, renamed(dogs, id, name))
      }
    },
  }
}
