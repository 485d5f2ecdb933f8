import { type Effect, effect, fetchJson } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import type { StateCreator } from 'zustand'
import {
  type Change,
  changeDog,
  changeSummary,
  type Dog,
  type DogPage,
  type NewDog,
} from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import type { Kennel } from '.'

export interface Edit {
  id: number
  change: Change
}

export interface WriteSlice {
  admitDog: Effect<Kennel, NewDog, Dog>
  editDog: Effect<Kennel, Edit, Dog>
}

function editPage(page: DogPage, { id, change }: Edit): DogPage {
  return { ...page, dogs: page.dogs.map((dog) => (dog.id === id ? changeSummary(dog, change) : dog)) }
}

// Writes are not retried or timed out by default. These may be, since the server honours their key.
const SAFE_TO_REPEAT = { retry: 5, timeout: 5000 }

export const createWriteSlice: StateCreator<Kennel, [], [], WriteSlice> = () => ({
  // The form waits for this one, because only the server can give the dog a number.
  admitDog: effect(
    (newDog, { signal, idempotencyKey }) =>
      fetchJson<Dog>(`${API_URL}/dogs`, { method: 'POST', json: newDog, signal, idempotencyKey }),
    { ...SAFE_TO_REPEAT, onSuccess: (dog, _newDog, state) => state.dog.at(dog.id).setValue(dog) },
  ),

  // Nothing waits for this one: it shows at once, and the outbox sees it through outages and reloads.
  editDog: effect(
    ({ id, change }, { signal, idempotencyKey }) =>
      fetchJson<Dog>(`${API_URL}/dogs/${id}/changes`, {
        method: 'POST',
        json: change,
        signal,
        idempotencyKey,
      }),
    {
      ...SAFE_TO_REPEAT,
      outbox: createOutbox({ name: 'kennel-edits' }),
      optimistic: (edit, { state, patch }) => {
        patch(state.dog.at(edit.id), (dog) => changeDog(dog, edit.change))
        patch(state.dogs, (pages) => pages.map((page) => editPage(page, edit)))
      },
      invalidates: ({ id }, state) => [state.dog.at(id)],
    },
  ),
})
