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

/** The outbox drops a write that the server or the storage refuses. Its words stay here until they are discarded. */
export const useRefusals = create(readRefusals)

function readAgain(): void {
  useRefusals.setState(readRefusals(), true)
}

/** Nothing for a write that has failed in any other way, since the outbox parks that, and so keeps it itself. */
function whyRefused(error: RequestError): string | undefined {
  const { status = 0 } = error
  if (status >= 400 && status < 500) return describeError(error)
  return error instanceof DOMException ? 'The browser could not store it' : undefined
}

export function keepIfRefused(error: RequestError, write: Write): void {
  const reason = whyRefused(error)
  if (!reason) return
  const refusal: Refusal = { write, reason, at: Date.now() }
  localStorage.setItem(PREFIX + write.ref, JSON.stringify(refusal))
  readAgain()
}

export function forgetRefusal(write: Write): void {
  localStorage.removeItem(PREFIX + write.ref)
  readAgain()
}

addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && readAgain())
