import { hook, type Query, query } from 'leo-query'
import { create } from 'zustand'
import type { Row, Setup, Subject } from './subject'

interface Table {
  revision: number
  [field: `row${number}`]: Query<Table, Row>
}

/** Leo Query has no keyed cache, so each row is a field, and a shared dependency reloads them all. */
export function createSubject({ rows, fetchRow, keepTrying }: Setup): Subject {
  const useTable = create<Table>(() => {
    const table: Table = { revision: 0 }
    for (let id = 0; id < rows; id++) {
      table[`row${id}`] = query<Table, Row>(
        () => fetchRow(id),
        (state) => [state.revision],
        keepTrying ? { retry: Number.POSITIVE_INFINITY } : {},
      )
    }
    return table
  })
  const useTableQuery = hook(useTable, false)
  const rowOf = (state: Table, id: number): Query<Table, Row> => state[`row${id}`] as Query<Table, Row>
  return {
    useRow: (id) => useTableQuery((state) => rowOf(state, id)).value,
    setRow: (row) => rowOf(useTable.getState(), row.id).setValue(row),
    invalidateAll: () => useTable.setState((state) => ({ revision: state.revision + 1 })),
  }
}
