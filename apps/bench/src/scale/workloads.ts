/** Each runs at its usual size and at ten times that. */
export const workloads = {
  keys: { label: 'Load keys of a family', usual: 10_000, unit: 'keys' },
  list: {
    label: '`useQueries`, with replies arriving singly',
    usual: 1_000,
    unit: 'keys in `useQueries`',
  },
  value: { label: 'Refresh a large value with one change', usual: 1, unit: 'MB' },
  chain: { label: 'Load a chain, then change its head', usual: 100, unit: 'queries' },
  outbox: { label: 'Fill the outbox, then drain it', usual: 1_000, unit: 'writes' },
  layers: { label: 'The same, optimistically', usual: 1_000, unit: 'optimistic writes' },
  cards: {
    label: 'The same, with subjects and temporary ids',
    usual: 1_000,
    unit: 'dependent writes',
  },
} as const

export type Workload = keyof typeof workloads

export const allWorkloads = Object.keys(workloads) as Workload[]
export const scaleFactor = 10
