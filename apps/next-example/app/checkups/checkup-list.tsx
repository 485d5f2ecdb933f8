'use client'

import { useSuspenseQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { LoadTrouble } from '@/components/trouble'
import { useKennelStore } from '@/kennel/provider'
import { checkups } from './data'

export function CheckupList(): ReactNode {
  const { value, status, error } = useSuspenseQuery(useKennelStore(), checkups)
  return (
    <>
      <LoadTrouble status={status} error={error} />
      <ul>
        {value.map(({ dog, verdict }) => (
          <li key={dog.id}>{`${dog.name} is ${verdict}.`}</li>
        ))}
      </ul>
    </>
  )
}
