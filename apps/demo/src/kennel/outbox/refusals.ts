import { create } from 'zustand'
import { describeError, type RequestError } from '../../ui/describe-error'
import type { Write } from './writes'

export interface Refusal {
  write: Write
  reason: string
  at: number
}

// Every open tab hears of a refusal. With a storage key for each, they cannot overwrite one another's.
const PREFIX = 'kennel-refusal:'

function readRefusals(): Refusal[] {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([, text]): Refusal => JSON.parse(text))
    .sort((one, other) => one.at - other.at)
}

/** The outbox deletes a write that the server refuses. Its words are kept here, until the visitor lets them go. */
export const useRefusals = create(readRefusals)

function readAgain(): void {
  useRefusals.setState(readRefusals(), true)
}

export function keepIfRefused(error: RequestError, write: Write): void {
  const { status = 0 } = error
  // The outbox parks a write that fails in any other way, and so keeps it itself.
  if (status < 400 || status >= 500) return
  const refusal: Refusal = { write, reason: describeError(error), at: Date.now() }
  localStorage.setItem(PREFIX + write.ref, JSON.stringify(refusal))
  readAgain()
}

export function forgetRefusal(write: Write): void {
  localStorage.removeItem(PREFIX + write.ref)
  readAgain()
}

addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && readAgain())
