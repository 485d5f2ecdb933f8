// Only compiled. It registers an error and no state, and so needs a program of its own.
import {
  connection,
  constantBackoff,
  effect,
  field,
  onQueryEvent,
  queries,
  query,
  withJitter,
} from 'dogged-query'
import { useMutation, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { preset } from 'dogged-query/testing'
import { create } from 'zustand'
import { typeOf } from '../fields-app/exactly.js'

interface Problem {
  code: number
}

declare module 'dogged-query' {
  interface Register {
    error: Problem
  }
}

const useApp = create(queries(() => ({ breed: 'collie' })))

const api = field(
  'api',
  connection({
    isOutage: (error) => error.code > 500,
    onError: (error) => typeOf(error).is<Problem>(),
    describeFailure: (error) => ({ status: error.code }),
  }),
)

const dogs = field(
  'dogs',
  query({
    fetch({ state }) {
      typeOf(state).is<unknown>()
      return ['Rex']
    },
    retry: (_attempt, error) => error.code !== 404,
    retryDelay: (_attempt, error) => error.code,
  }),
)

query({ fetch: () => 1, retryDelay: withJitter(constantBackoff(100)) })

const adopt = field(
  'adopt',
  effect((name: string) => name, { onError: (error) => typeOf(error).is<Problem>() }),
)

const state = useApp.getState()
typeOf(api(state).error).is<Problem | undefined>()
typeOf(dogs(state).error).is<Problem | undefined>()
typeOf(dogs(state).lastFailure).is<Problem | undefined>()
typeOf(adopt(state).error).is<Problem | undefined>()
typeOf(adopt(state).parked[0].error).is<Problem>()
onQueryEvent(useApp, (event) => typeOf(event.error).is<Problem | undefined>())
preset(dogs(state), { error: { code: 404 } })
// @ts-expect-error An error of this app has no message.
dogs(state).error?.message

export function useErrors() {
  const result = useQuery(useApp, dogs)
  if (result.status === 'error') typeOf(result.error).is<Problem>()
  typeOf(useSuspenseQuery(useApp, dogs).error).is<Problem | undefined>()
  const { error, trigger } = useMutation(useApp, adopt, { onError: (error) => typeOf(error).is<Problem>() })
  typeOf(error).is<Problem | undefined>()
  trigger('Rex', { onSettled: (_name, error) => typeOf(error).is<Problem | undefined>() })
}
