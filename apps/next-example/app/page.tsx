import type { ReactNode } from 'react'
import { AddDogForm } from '@/components/add-dog-form'
import { DogList } from '@/components/dog-list'
import { Hydrate } from '@/kennel/provider'
import { preload } from '@/server/preload'

export default async function DogsPage(): Promise<ReactNode> {
  const { data } = await preload((kennel) => kennel.dogs.load())
  return (
    <Hydrate data={data}>
      <h1>Your dogs</h1>
      <DogList />
      <AddDogForm />
    </Hydrate>
  )
}
