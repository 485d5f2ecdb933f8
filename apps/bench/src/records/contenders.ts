import type { Library } from '../libraries'

/** The ways to change one record in every list, each with a file of this name in `kennels/`. */
export const contenders = {
  records: { library: 'dogged', label: 'dogged-query with `records`' },
  'by-hand': { library: 'tanstack', label: 'TanStack Query, patching every list' },
  'by-search': { library: 'tanstack', label: 'TanStack Query, patching the lists that have it' },
  normy: { library: 'tanstack', label: 'TanStack Query with normy' },
} as const satisfies Record<string, { library: Library; label: string }>

export type Contender = keyof typeof contenders

export const allContenders = Object.keys(contenders) as Contender[]
export const listCounts = [100, 1000] as const
export const recordsPerList = 50
export const copiesPerRecord = 5

export interface Dog {
  id: string
  name: string
  age: number
  tags: string[]
  home: { town: string; street: string }
}

/** One library with an empty cache. */
export interface Kennel {
  load: (list: number) => Promise<unknown>
  read: (list: number) => Dog[] | undefined
  /** Changes every cached copy, with no request. */
  rename: (id: string, name: string) => void
}

export type CreateKennel = (fetchList: (list: number) => Promise<Dog[]>) => Kennel
