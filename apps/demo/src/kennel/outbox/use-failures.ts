import type { ParkedCall } from 'dogged-query'
import { useShallow } from 'zustand/react/shallow'
import { useApp } from '../../store'
import { describeError } from '../../ui/describe-error'
import { allEffects, effectFor } from './effects'
import { forgetRefusal, type Refusal, useRefusals } from './refusals'
import type { Write } from './writes'

export interface Failure {
  write: Write
  reason: string
  /** Whether a try may have been applied, with its reply lost. Only the kennel's own refusal rules that out. */
  mayHaveArrived: boolean
  sendAgain: (() => void) | undefined
  discard: () => void
}

function fromParked({ input: write, error, retry, discard }: ParkedCall<Write>): Failure {
  return {
    write,
    reason: `Gave up: ${describeError(error)}`,
    mayHaveArrived: !error.body?.code,
    sendAgain: retry,
    discard,
  }
}

function fromRefusal({ write, error }: Refusal): Failure {
  function sendAgain(): void {
    effectFor(write.kind, useApp.getState()).trigger({ ...write, isRepeat: true })
    forgetRefusal(write)
  }
  return {
    write,
    reason: `Refused: ${describeError(error)}`,
    mayHaveArrived: !error.body?.code,
    // A refusal is kept as text, which a file does not survive.
    sendAgain: write.kind === 'upload' ? undefined : sendAgain,
    discard: () => forgetRefusal(write),
  }
}

/** The writes that wait for the visitor to decide. They are the same in every tab, and after a reload. */
export function useFailures(): Failure[] {
  const parked = useApp(useShallow((state) => allEffects(state).flatMap((effect) => effect.parked)))
  return [...useRefusals().map(fromRefusal), ...parked.map(fromParked)]
}
