import { queries } from 'dogged-query'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { createDetailSlice, type DetailSlice } from './detail-slice'
import { createListSlice, type ListSlice } from './list-slice'
import { createNetworkSlice, type NetworkSlice } from './network-slice'
import { createRouteSlice, followAddressBar, type RouteSlice } from './route-slice'
import { createWriteSlice, type WriteSlice } from './write-slice'

export type Kennel = RouteSlice & NetworkSlice & ListSlice & DetailSlice & WriteSlice

export const useKennel = create<Kennel>()(
  queries(
    persist(
      (...store) => ({
        ...createRouteSlice(...store),
        ...createNetworkSlice(...store),
        ...createListSlice(...store),
        ...createDetailSlice(...store),
        ...createWriteSlice(...store),
      }),
      // Saved dogs give a page that is reloaded during an outage something to show its queued edits on.
      { name: 'kennel', partialize: ({ dogs, dog, playmates }) => ({ dogs, dog, playmates }) },
    ),
    { connection: (state) => state.api, timeout: 5000 },
  ),
)

followAddressBar(useKennel.setState)
