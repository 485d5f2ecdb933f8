// compiler.test.tsx runs these both as they are and through the React Compiler.
import { useMutation, useQueries, useQuery, useSuspenseQuery } from 'dogged-query/react'

export function Destructured({ store }) {
  const { status, value, attempt } = useQuery(store, (state) => state.dogs)
  return <p>{`${status} ${attempt} ${value}`}</p>
}

function Summary({ result }) {
  return <p>{`${result.status} ${result.value}`}</p>
}

/** The compiler skips a child whose props keep their identity, so a result that mutates would freeze here. */
export function PassedDown({ store }) {
  const result = useQuery(store, (state) => state.dogs)
  return <Summary result={result} />
}

/** A field that is first read in a later render has to be followed from then on. */
export function LateRead({ store, showsStatus }) {
  const result = useQuery(store, (state) => state.dogs)
  return <p>{showsStatus ? result.status : `${result.value}`}</p>
}

export function Selected({ store, id, suffix }) {
  const { value } = useQuery(store, (state) => state.dog.at(id), { select: (name) => name + suffix })
  return <p>{value ?? 'none'}</p>
}

export function Listed({ store, ids }) {
  const results = useQueries(store, (state) => ids.map((id) => state.dog.at(id)))
  return <p>{results.map((result) => result.value ?? result.status).join()}</p>
}

export function Writer({ store }) {
  const addDog = useMutation(store, (state) => state.addDog)
  return (
    <button type="button" onClick={() => addDog.trigger('Rex')}>
      {addDog.isPending ? 'saving' : addDog.status}
    </button>
  )
}

export function Suspended({ store, id }) {
  const dog = useSuspenseQuery(store, (state) => state.dog.at(id))
  return <p>{dog.isFetching ? `${dog.value}, refreshing` : dog.value}</p>
}
