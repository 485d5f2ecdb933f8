'use client'

import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { useKennelStore } from '@/kennel/provider'

export function DogDetails({ id }: { id: string }): ReactNode {
  const { value: dog, isLoading } = useQuery(useKennelStore(), (state) => state.dog.at(id))
  if (!dog) return <p>{isLoading ? 'Loading…' : 'This dog could not be found.'}</p>
  return (
    <>
      <h1>{dog.name}</h1>
      <p>
        Here since <time dateTime={dog.admittedAt}>{dog.admittedAt.slice(0, 10)}</time>.
      </p>
    </>
  )
}
