import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query'
import type { Setup, Subject } from './subject'

export function createSubject({ fetchRow, keepTrying }: Setup): Subject {
  const client = new QueryClient(keepTrying ? { defaultOptions: { queries: { retry: true } } } : {})
  return {
    wrap: (app) => <QueryClientProvider client={client}>{app}</QueryClientProvider>,
    useRow: (id) => useQuery({ queryKey: ['row', id], queryFn: () => fetchRow(id) }).data,
    setRow: (row) => client.setQueryData(['row', row.id], row),
    invalidateAll: () => client.invalidateQueries({ queryKey: ['row'] }),
  }
}
