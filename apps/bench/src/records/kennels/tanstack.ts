import type { QueryClient } from '@tanstack/react-query'
import type { Dog, Kennel } from '../contenders'

export function listsIn(
  client: QueryClient,
  fetchList: (list: number) => Promise<Dog[]>,
): Omit<Kennel, 'rename'> {
  return {
    load: (list) => client.fetchQuery({ queryKey: ['lists', list], queryFn: () => fetchList(list) }),
    read: (list) => client.getQueryData(['lists', list]),
  }
}

export const renamed = (dogs: Dog[], id: string, name: string): Dog[] =>
  dogs.map((dog) => (dog.id === id ? { ...dog, name } : dog))
