import {
  type Connection,
  connection,
  dehydrate,
  disposeQueries,
  hydrate,
  onQueryEvent,
  queries,
} from 'dogged-query'
import { create, createStore, type StoreApi } from 'zustand'
import type { Transport } from './data'
import { type Schedule, useSchedule } from './schedule'
import { onStatus, useHandlerCalls } from './status-handler'

interface Clock {
  server: Connection
}

function createClock({ retryIntervals, maxRetries }: Schedule): StoreApi<Clock> {
  const clock = createStore<Clock>()(
    queries(
      () => ({
        server: connection({ retryIntervals, maxRetries: maxRetries ?? Number.POSITIVE_INFINITY, onStatus }),
      }),
      { connection: (state) => state.server },
    ),
  )
  // A new connection knows nothing of an outage that the last one reported, so it would never report its end.
  onQueryEvent(clock, ({ type }) => {
    if (type === 'success' && !useHandlerCalls.getState().isOnline) onStatus(true, undefined, false)
  })
  return clock
}

export const useClock = create<{ clock: StoreApi<Clock>; transport: Transport }>(() => ({
  clock: createClock(useSchedule.getState()),
  transport: 'polled',
}))

// A connection's options are fixed when it is made, so a new schedule means a new store.
useSchedule.subscribe((schedule) => {
  const last = useClock.getState().clock
  const clock = createClock(schedule)
  // The last time stays on the face, since the server may be down.
  hydrate(clock, dehydrate(last))
  disposeQueries(last)
  useClock.setState({ clock })
})
