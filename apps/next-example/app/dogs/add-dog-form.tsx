'use client'

import { useMutation } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { useKennelStore } from '@/kennel/provider'
import { addDog } from './data'
import { NameForm } from './name-form'

export function AddDogForm(): ReactNode {
  const add = useMutation(useKennelStore(), addDog)
  return <NameForm label="Name" button="Add a dog" write={add} onSend={add.trigger} />
}
