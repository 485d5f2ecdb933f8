'use client'

import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { useKennelStore } from '@/kennel/provider'
import { addDog } from './data'
import { NameForm } from './name-form'

/** Reads the effect itself, not one hook's calls, so a form that is mounted anew still shows the dog on its way. */
export function AddDogForm(): ReactNode {
  const add = useStore(useKennelStore(), addDog)
  return (
    <NameForm label="Name" button="Add a dog" write={add} sending={add.pending[0]} onSend={add.trigger} />
  )
}
