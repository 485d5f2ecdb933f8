'use client'

import { useQuery } from 'dogged-query/react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { LoadTrouble } from '@/components/trouble'
import { useKennelStore } from '@/kennel/provider'
import { dogs } from './data'

export function DogList(): ReactNode {
  const { value, status, error } = useQuery(useKennelStore(), dogs)
  return (
    <>
      <LoadTrouble status={status} error={error} />
      <ul>
        {value?.map(({ id, name }) => (
          <li key={id}>
            <Link href={`/dogs/${id}`}>{name}</Link>
          </li>
        ))}
      </ul>
    </>
  )
}
