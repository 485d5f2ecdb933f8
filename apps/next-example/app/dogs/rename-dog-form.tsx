'use client'

import { useMutation } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { useKennelStore } from '@/kennel/provider'
import { renameDog } from './data'
import { NameForm } from './name-form'

export function RenameDogForm({ id }: { id: string }): ReactNode {
  const rename = useMutation(useKennelStore(), renameDog)
  return (
    <NameForm
      label="Call it"
      button="Rename"
      write={rename}
      onSend={(name) => rename.trigger({ id, name })}
    />
  )
}
