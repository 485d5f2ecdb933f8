import type { ParkedCall } from 'dogged-query'
import { useApp } from '../../store'
import { describeError } from '../../ui/describe-error'
import { admitDog } from '../admit/data'
import { editDog } from '../detail/data'
import { forgetRefusal, type Refusal, useRefusals } from './refusals'
import type { Write } from './writes'

export interface Failure {
  write: Write
  reason: string
  sendAgain: () => void
  discard: () => void
}

/** It keeps its idempotency key, so it counts once even if an earlier try did reach the server. */
function fromParked({ input, error, retry, discard }: ParkedCall<Write>): Failure {
  return { write: input, reason: `Gave up: ${describeError(error)}`, sendAgain: retry, discard }
}

function fromRefusal({ write, reason }: Refusal): Failure {
  function sendAgain(): void {
    const state = useApp.getState()
    if ('change' in write) editDog(state).trigger(write)
    else admitDog(state).trigger(write)
    forgetRefusal(write)
  }
  return { write, reason: `Refused: ${reason}`, sendAgain, discard: () => forgetRefusal(write) }
}

/** The writes that wait for the visitor to decide. They are the same in every tab, and after a reload. */
export function useFailures(): Failure[] {
  const admissions = useApp((state) => admitDog(state).parked)
  const edits = useApp((state) => editDog(state).parked)
  const refusals = useRefusals()
  return [...admissions.map(fromParked), ...edits.map(fromParked), ...refusals.map(fromRefusal)]
}
