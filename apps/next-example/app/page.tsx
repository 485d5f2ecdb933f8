import { type ReactNode, Suspense } from 'react'
import { Preload } from '@/server/preload'
import { AddDogForm } from './dogs/add-dog-form'
import { dogs } from './dogs/data'
import { DogList } from './dogs/dog-list'

export default function DogsPage(): ReactNode {
  return (
    <>
      <h1>Your dogs</h1>
      <Suspense fallback={<p>Loading…</p>}>
        <Preload load={(state) => dogs(state).load()}>
          <DogList />
          <AddDogForm />
        </Preload>
      </Suspense>
    </>
  )
}
