'use client'

import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { LoadTrouble } from '@/components/trouble'
import { useKennelStore } from '@/kennel/provider'
import { dog } from './data'
import { RenameDogForm } from './rename-dog-form'

export function DogDetails({ id }: { id: string }): ReactNode {
  const { value, status, error } = useQuery(useKennelStore(), dog.at(id))
  return (
    <>
      {value === null && <h1>There is no such dog</h1>}
      {value && (
        <>
          <h1>{value.name}</h1>
          <p>
            Here since <time dateTime={value.admittedAt}>{value.admittedAt.slice(0, 10)}</time>.
          </p>
          <RenameDogForm id={id} />
        </>
      )}
      <LoadTrouble status={status} error={error} />
    </>
  )
}
