import { configureStore } from '@reduxjs/toolkit'
import { type BaseQueryFn, createApi, retry } from '@reduxjs/toolkit/query/react'
import { Provider } from 'react-redux'
import type { Row, Setup, Subject } from './subject'

export function createSubject({ fetchRow, keepTrying }: Setup): Subject {
  const baseQuery: BaseQueryFn<number, Row, string> = (id) =>
    fetchRow(id).then(
      (data) => ({ data }),
      (error) => ({ error: String(error) }),
    )
  const api = createApi({
    baseQuery: keepTrying ? retry(baseQuery, { maxRetries: Number.POSITIVE_INFINITY }) : baseQuery,
    tagTypes: ['Row'],
    endpoints: (build) => ({ row: build.query<Row, number>({ query: (id) => id, providesTags: ['Row'] }) }),
  })
  const store = configureStore({
    reducer: { [api.reducerPath]: api.reducer },
    middleware: (getDefaults) => getDefaults().concat(api.middleware),
  })
  return {
    wrap: (app) => <Provider store={store}>{app}</Provider>,
    useRow: (id) => api.useRowQuery(id).data,
    setRow: (row) => store.dispatch(api.util.updateQueryData('row', row.id, () => row)),
    invalidateAll: () => store.dispatch(api.util.invalidateTags(['Row'])),
  }
}
