'use client'

import { useMutation } from 'dogged-query/react'
import { type ReactNode, useState } from 'react'
import { useKennelStore } from '@/kennel/provider'

export function AddDogForm(): ReactNode {
  const [name, setName] = useState('')
  const { trigger, isPending, error } = useMutation(useKennelStore(), (state) => state.addDog)
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        trigger(name, { onSuccess: () => setName('') })
      }}
    >
      <label>
        Name{' '}
        <input required pattern=".*\S.*" value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <button type="submit" disabled={isPending}>
        Add a dog
      </button>
      {error && <p role="alert">The dog was not added: {error.message}</p>}
    </form>
  )
}
