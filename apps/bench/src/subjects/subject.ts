import type { ReactNode } from 'react'

/** What the server answers for one row. */
export interface Row {
  id: number
  name: string
  version: number
}

export interface Setup {
  rows: number
  fetchRow: (id: number) => Promise<Row>
  /** Turns on the library's own setting for outlasting an outage. Otherwise all is on defaults. */
  keepTrying: boolean
  /** dogged-query is timed with a connection, as most apps have one, though that is not its default. */
  isForSpeed?: boolean
}

/** One library with an empty cache, behind the few operations that the benchmarks need. */
export interface Subject {
  /** Puts the library's provider around the app, if it has one. */
  wrap?: (app: ReactNode) => ReactNode
  useRow: (id: number) => Row | undefined
  /** Writes one row into the cache, with no request. */
  setRow: (row: Row) => void
  invalidateAll: () => void
}

export type CreateSubject = (setup: Setup) => Subject
