import type { ReactNode } from 'react'
import { type Change, type KnownDog, MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../protocol/dogs'
import { useApp } from '../../store'
import { countOf } from '../../ui/count-of'
import { Portrait } from '../portrait'
import { editDog } from './data'
import { TextEdit } from './text-edit'

export function DogProfile({ dog }: { dog: KnownDog }): ReactNode {
  const trigger = useApp((state) => editDog(state).trigger)

  function edit(change: Change): void {
    trigger({ id: dog.id, change, name: dog.name, ref: crypto.randomUUID() })
  }

  return (
    <>
      <div className="profile">
        {/* Keyed so that each treat plays the wiggle again. */}
        <Portrait key={dog.treats} dog={dog} />
        <div>
          <h2>{dog.name}</h2>
          <p className="muted">
            {dog.breed}
            {dog.age && `, ${countOf(dog.age, 'year')} old`}
          </p>
          <div className="row">
            <button type="button" className="primary" onClick={() => edit({ type: 'treat' })}>
              Give a treat
            </button>
            <output aria-label="Treats">{countOf(dog.treats, 'treat')}</output>
          </div>
        </div>
      </div>
      <p>{dog.story ?? <span className="muted">The story and the diary have not come yet.</span>}</p>
      <TextEdit
        draft={`name of ${dog.id}`}
        label="New name"
        action="Rename"
        maxLength={MAX_NAME_LENGTH}
        onSubmit={(name) => edit({ type: 'rename', name })}
      />
      {dog.notes && (
        <>
          <TextEdit
            draft={`note on ${dog.id}`}
            label="A note for the diary"
            action="Add note"
            maxLength={MAX_NOTE_LENGTH}
            onSubmit={(text) => edit({ type: 'note', text })}
          />
          <ol className="notes" aria-label="Diary" aria-live="polite">
            {dog.notes.map((note, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: notes are only appended, and two may read the same
              <li key={position}>{note}</li>
            ))}
          </ol>
        </>
      )}
    </>
  )
}
