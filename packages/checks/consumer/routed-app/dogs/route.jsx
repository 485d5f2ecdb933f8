import { useMutation, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { useApp } from '../store.js'
import { dogs, owner, rename } from './data.js'

export default function DogsRoute() {
  const { value, markStale } = useSuspenseQuery(useApp, dogs)
  const [dog] = value
  const email = useQuery(useApp, owner.at(dog.ownerId)).value?.email
  const { trigger } = useMutation(useApp, rename)
  return (
    <>
      <output>{`${dog.name} of ${email}`}</output>
      <button type="button" onClick={markStale}>
        Refresh
      </button>
      <button type="button" onClick={() => trigger({ id: dog.id, name: 'Max' })}>
        Rename
      </button>
    </>
  )
}
