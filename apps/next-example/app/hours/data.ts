import { field, query } from 'dogged-query'

export const hours = field('hours', query({ fetch: ({ state, signal }) => state.api.readHours({ signal }) }))
