import { disposeQueries, type QueryFamily, queries, queryFamily } from 'dogged-query'
import { useQueries } from 'dogged-query/react'
import { type ReactNode, useLayoutEffect } from 'react'
import { createRoot } from 'react-dom/client'
import { create, type StoreApi } from 'zustand'
import { nextTask, time } from '../page/tasks'
import { verify } from '../page/verify'

interface Table {
  name: QueryFamily<Table, number, string>
}

function List({
  store,
  ids,
  onLoaded,
}: {
  store: StoreApi<Table>
  ids: number[]
  onLoaded: () => void
}): ReactNode {
  const names = useQueries(store, (state) => ids.map((id) => state.name.at(id))).map(({ value }) => value)
  useLayoutEffect(() => {
    if (names.every(Boolean)) onLoaded()
  })
  return ids.map((id) => <p key={id}>{names[id] ?? 'Loading'}</p>)
}

/** One component reads every key. Each reply comes in a task of its own. */
export async function readList(count: number): Promise<number> {
  const ids = Array.from({ length: count }, (_, id) => id)
  const replies: (() => void)[] = []
  const fetchName = (id: number): Promise<string> =>
    new Promise((resolve) => replies.push(() => resolve(`Row ${id}`)))
  const useTable = create<Table>()(queries(() => ({ name: queryFamily(fetchName) })))
  let onLoaded = (): void => {}
  const loaded = new Promise<void>((resolve) => {
    onLoaded = resolve
  })

  const container = document.createElement('div')
  const root = createRoot(container)
  const ms = await time(async () => {
    root.render(<List store={useTable} ids={ids} onLoaded={onLoaded} />)
    while (replies.length < count) await nextTask()
    for (const reply of replies) {
      reply()
      await nextTask()
    }
    await loaded
  })
  verify(
    'Rows shown',
    [...container.children].filter((row, id) => row.textContent === `Row ${id}`).length,
    count,
  )
  verify('Requests', replies.length, count)
  root.unmount()
  disposeQueries(useTable)
  return ms
}
