import { connection, field, queries } from 'dogged-query'
import { create } from 'zustand'

export interface App {
  breed: string
}

export const api = field('api', connection({ jitter: 0.2 }))
export const useApp = create<App>()(queries(() => ({ breed: 'collie' }), { connection: api }))

declare module 'dogged-query' {
  interface Register {
    state: App
  }
}
