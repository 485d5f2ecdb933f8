import { type Connection, connection, type QueryFamily, queries, queryFamily } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { create } from 'zustand'
import type { Row, Setup, Subject } from './subject'

interface Table {
  api: Connection
  row: QueryFamily<Table, number, Row>
}

export function createSubject({ fetchRow, keepTrying, isForSpeed }: Setup): Subject {
  const useTable = create<Table>()(
    queries(
      () => ({ api: connection(), row: queryFamily((id: number) => fetchRow(id)) }),
      keepTrying || isForSpeed ? { connection: (state) => state.api } : {},
    ),
  )
  return {
    useRow: (id) => useQuery(useTable, (state) => state.row.at(id)).value,
    setRow: (row) => useTable.getState().row.at(row.id).setValue(row),
    invalidateAll: () => useTable.getState().row.markStale(),
  }
}
