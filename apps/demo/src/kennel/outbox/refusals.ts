import type { Effect } from 'dogged-query'
import { create } from 'zustand'
import type { RequestError } from '../../ui/describe-error'
import type { Write } from './writes'

export interface Refusal {
  write: Write
  error: RequestError
  at: number
}

// With a storage key for each refusal, tabs cannot overwrite one another's.
const PREFIX = 'kennel-refused:'

function readRefusals(): Refusal[] {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([, text]): Refusal => JSON.parse(text))
    .sort((one, other) => one.at - other.at)
}

/** The outbox drops a write that the server refuses. Its words stay here until they are discarded. */
export const useRefusals = create(readRefusals)

function readAgain(): void {
  useRefusals.setState(readRefusals(), true)
}

/** For an effect's `onError`. A call that has been parked needs no keeping, since the outbox still has it. */
export function keepUnlessParked(
  error: RequestError,
  write: Write,
  { parked }: Pick<Effect<unknown, Write>, 'parked'>,
): void {
  if (parked.some(({ input }) => input.ref === write.ref)) return
  const { name, message, status, body } = error
  const refusal: Refusal = { write, error: { name, message, status, body }, at: Date.now() }
  localStorage.setItem(PREFIX + write.ref, JSON.stringify(refusal))
  readAgain()
}

export function forgetRefusal(write: Write): void {
  localStorage.removeItem(PREFIX + write.ref)
  readAgain()
}

addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && readAgain())
