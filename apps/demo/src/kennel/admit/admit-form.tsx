import type { ReactNode, SubmitEvent } from 'react'
import { BREEDS, type Breed, MAX_NAME_LENGTH } from '../../../protocol/dogs'
import { temporaryId } from '../../route'
import { useApp } from '../../store'
import { TextInput } from '../../ui/text-input'
import { useDraft } from '../drafts'
import { writeTo } from '../outbox/writes'
import { Portrait } from '../portrait'
import { Arrivals } from './arrivals'
import { admitDog } from './data'

const LOOK_COUNT = 360

export function AdmitForm(): ReactNode {
  const trigger = useApp((state) => admitDog(state).trigger)
  const [name, setName] = useDraft('new name', '')
  const [breed, setBreed] = useDraft<Breed>('new breed', 'Corgi')

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    // The new dog heads the whole list, and a search might hide it.
    useApp.setState({ search: '' })
    const look = Math.floor(Math.random() * LOOK_COUNT)
    trigger({ kind: 'admission', breed, look, ...writeTo({ id: temporaryId(), name: name.trim() }) })
    setName('')
  }

  return (
    <form className="panel side admit" aria-label="Admit a dog" onSubmit={submit}>
      <div className="profile">
        <Portrait dog={{ look: 2, breed, treats: name.length }} />
        <div>
          <h2>Admit a dog</h2>
          <p className="muted">Or pick a resident, and spoil them while the server is down.</p>
        </div>
      </div>
      <div className="fields">
        <div className="field">
          <label htmlFor="new-name">Name</label>
          <TextInput id="new-name" limit={MAX_NAME_LENGTH} value={name} onChange={setName} />
        </div>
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
