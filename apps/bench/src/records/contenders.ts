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

/** What dogged-query is measured against itself in, each with the most that the ratio may be. */
export const ratios = {
  push: { label: 'A push to one row of 10,000, against replacing that row by hand', limit: 3 },
  rows: { label: 'A refresh of 20,000 changed rows, against 2,000', limit: 20 },
  syncedRows: { label: 'The same refresh in two synced stores', limit: 20 },
  edits: { label: '1,000 queued edits of one record, against 100', limit: 20 },
  syncedEdits: { label: 'The same edits in two synced stores', limit: 20 },
  replies: { label: '2,000 replies that change one record, against 200', limit: 20 },
  syncedReplies: {
    label: '500 such replies in two synced stores, against 50',
    limit: 20,
  },
} as const

export type Ratio = keyof typeof ratios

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
