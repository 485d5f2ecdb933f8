import { useMutation } from 'dogged-query/react'
import { type ReactNode, type SubmitEvent, useRef } from 'react'
import { BREEDS, type Breed, type Dog, MAX_NAME_LENGTH } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { TextInput } from '../../ui/text-input'
import { useDraft } from '../drafts'
import { Portrait } from '../portrait'
import { Arrivals } from './arrivals'
import { admitDog } from './data'

export function AdmitForm(): ReactNode {
  const { trigger } = useMutation(useApp, admitDog)
  const [name, setName] = useDraft('new name', '')
  const [breed, setBreed] = useDraft<Breed>('new breed', 'Corgi')
  const form = useRef<HTMLFormElement>(null)

  // The answer may come much later, and must not take the visitor away from something else.
  function openIfWaiting(dog: Dog): void {
    const isWaiting = form.current?.matches(':focus-within') && !form.current.querySelector('input')?.value
    if (isWaiting) location.assign(links.dog(dog.id))
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    trigger({ name: name.trim(), breed, ref: crypto.randomUUID() }, { onSuccess: openIfWaiting })
    setName('')
  }

  return (
    <form ref={form} className="panel side admit" aria-label="Admit a dog" onSubmit={submit}>
      <div className="profile">
        <Portrait dog={{ id: 2, breed, treats: name.length }} />
        <div>
          <h2>Admit a dog</h2>
          <p className="muted">Or pick a resident, and spoil them while the server is down.</p>
        </div>
      </div>
      <div className="fields">
        <label htmlFor="new-name">
          Name
          <TextInput id="new-name" maxLength={MAX_NAME_LENGTH} value={name} onChange={setName} />
        </label>
        <label>
          Breed
          <select value={breed} onChange={(event) => setBreed(event.target.value as Breed)}>
            {BREEDS.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        </label>
        <button type="submit" className="primary">
          Admit
        </button>
      </div>
      <Arrivals />
    </form>
  )
}
