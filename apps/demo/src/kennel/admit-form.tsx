import { useMutation } from 'dogged-query/react'
import { type ReactNode, type SubmitEvent, useState } from 'react'
import { BREEDS, type Breed, MAX_NAME_LENGTH } from '../../protocol/dogs'
import { describeError } from '../ui/describe-error'
import { Portrait } from './portrait'
import { useKennel } from './store'
import { links } from './store/route-slice'

export function AdmitForm(): ReactNode {
  const { trigger, isPending, error } = useMutation(useKennel, (state) => state.admitDog)
  const [name, setName] = useState('')
  const [breed, setBreed] = useState<Breed>('Corgi')

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (!isPending) trigger({ name, breed }, { onSuccess: (dog) => location.assign(links.dog(dog.id)) })
  }

  return (
    <form className="panel side admit" aria-label="Admit a dog" onSubmit={submit}>
      <div className="profile">
        <Portrait dog={{ id: 2, breed, treats: name.length }} />
        <div>
          <h2>Admit a dog</h2>
          <p className="muted">Or pick a resident, and spoil them while the server is down.</p>
        </div>
      </div>
      <label>
        Name
        <input
          required
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      <label>
        Breed
        <select value={breed} onChange={(event) => setBreed(event.target.value as Breed)}>
          {BREEDS.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      </label>
      <button type="submit" className="primary" aria-disabled={isPending}>
        {isPending ? 'Admitting…' : 'Admit'}
      </button>
      <p role="alert" className="problem">
        {error && describeError(error)}
      </p>
    </form>
  )
}
