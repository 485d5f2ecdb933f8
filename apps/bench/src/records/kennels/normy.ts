import { createQueryNormalizer } from '@normy/react-query'
import { QueryClient } from '@tanstack/react-query'
import type { CreateKennel } from '../contenders'
import { listsIn } from './tanstack'

export const createKennel: CreateKennel = (fetchList) => {
  const client = new QueryClient()
  const normalizer = createQueryNormalizer(client)
  normalizer.subscribe()
  return { ...listsIn(client, fetchList), rename: (id, name) => normalizer.setNormalizedData({ id, name }) }
}
