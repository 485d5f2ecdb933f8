import { QueryClient } from '@tanstack/react-query'
import type { CreateKennel, Dog } from '../contenders'
import { listsIn, renamed } from './tanstack'

export const createKennel: CreateKennel = (fetchList) => {
  const client = new QueryClient()
  return {
    ...listsIn(client, fetchList),
    rename: (id, name) =>
      client.setQueriesData<Dog[]>({ queryKey: ['lists'] }, (dogs) => dogs && renamed(dogs, id, name)),
  }
}
