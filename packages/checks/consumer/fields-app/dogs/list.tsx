import { useMutation, useQuery } from 'dogged-query/react'
import { useApp } from '../store.js'
import { dogs, owner, rename } from './data.js'
import type { Dog } from './requests.js'

function Row({ dog }: { dog: Dog }) {
  const email = useQuery(useApp, owner.at(dog.ownerId)).value?.email
  const { trigger } = useMutation(useApp, rename)
  return (
    <button type="button" onClick={() => trigger({ id: dog.id, name: 'max' })}>
      {`[${dog.name} ${email ?? '...'}]`}
    </button>
  )
}

export function DogList() {
  const { value } = useQuery(useApp, dogs)
  return value?.map((dog) => <Row key={dog.id} dog={dog} />)
}
