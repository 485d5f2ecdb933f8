'use client'

import { useQuery } from 'dogged-query/react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { useKennelStore } from '@/kennel/provider'

export function DogList(): ReactNode {
  const { value: dogs, error } = useQuery(useKennelStore(), (state) => state.dogs)
  return (
    <>
      {error && <p role="alert">The list may be out of date: {error.message}</p>}
      <ul>
        {dogs?.map((dog) => (
          <li key={dog.id}>
            <Link href={`/dogs/${dog.id}`}>{dog.name}</Link>
          </li>
        ))}
      </ul>
    </>
  )
}
