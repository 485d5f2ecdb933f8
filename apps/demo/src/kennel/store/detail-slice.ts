import { fetchJson, type Query, type QueryFamily, query, queryFamily } from 'dogged-query'
import type { StateCreator } from 'zustand'
import type { Dog, DogSummary } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import type { Kennel } from '.'

export interface DetailSlice {
  dog: QueryFamily<Kennel, number, Dog>
  playmates: Query<Kennel, DogSummary[]>
}

export const createDetailSlice: StateCreator<Kennel, [], [], DetailSlice> = () => ({
  // A family, because the page asks for dogs other than the selected one: whichever the pointer is over.
  dog: queryFamily((id, { signal }) => fetchJson<Dog>(`${API_URL}/dogs/${id}`, { signal })),

  // A plain query, because it only ever follows the selection.
  playmates: query(
    ({ state, signal }) =>
      fetchJson<DogSummary[]>(`${API_URL}/dogs/${state.selectedId}/playmates`, { signal }),
    (state) => [state.selectedId, state.editDog],
    { enabled: (state) => state.selectedId !== undefined },
  ),
})
