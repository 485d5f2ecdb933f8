import { useSyncExternalStore } from 'react'
import type { Row, Setup, Subject } from './subject'

interface Cell {
  subscribe: (listener: () => void) => () => void
  get: () => Row | undefined
  set: (row: Row) => void
  load: () => void
}

/** No library: what React and the fetches cost with one hand-made external store per row. */
export function createSubject({ fetchRow }: Setup): Subject {
  const cells: Cell[] = []

  function createCell(id: number): Cell {
    let value: Row | undefined
    let notify: (() => void) | undefined
    const cell: Cell = {
      subscribe: (listener) => {
        notify = listener
        cell.load()
        return () => {
          notify = undefined
        }
      },
      get: () => value,
      set: (row) => {
        value = row
        notify?.()
      },
      load: () => void fetchRow(id).then(cell.set),
    }
    return cell
  }

  return {
    useRow: (id) => {
      cells[id] ??= createCell(id)
      return useSyncExternalStore(cells[id].subscribe, cells[id].get)
    },
    setRow: (row) => cells[row.id]?.set(row),
    invalidateAll: () => {
      for (const cell of cells) cell.load()
    },
  }
}
