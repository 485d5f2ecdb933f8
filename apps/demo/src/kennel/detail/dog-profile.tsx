import { type ReactNode, useState } from 'react'
import { type Change, type KnownDog, MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../protocol/dogs'
import { useApp } from '../../store'
import { countOf } from '../../ui/count-of'
import { DeleteButton } from '../delete/delete-button'
import { dogRecords } from '../dog-records'
import { writeTo } from '../outbox/writes'
import { Portrait } from '../portrait'
import { editDog } from './data'
import { Diary } from './diary'
import { PhotoPicker } from './photo-picker'
import { TextEdit } from './text-edit'

export function DogProfile({ dog }: { dog: KnownDog }): ReactNode {
  const trigger = useApp((state) => editDog(state).trigger)
  const { key } = useApp(dogRecords.at(dog.id))
  const [objection, setObjection] = useState<string>()

  function edit(change: Change): void {
    trigger({ kind: 'edit', change, ...writeTo(dog) })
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
      <TextEdit
        draft={`name of ${key}`}
        label="New name"
        action="Rename"
        limit={MAX_NAME_LENGTH}
        onSubmit={(name) => edit({ type: 'rename', name })}
      />
      <TextEdit
        draft={`note on ${key}`}
        label="A note for the diary"
        action="Add note"
        limit={MAX_NOTE_LENGTH}
        onSubmit={(text) => edit({ type: 'note', text })}
      />
      <div className="row apart">
        <PhotoPicker dog={dog} onObjection={setObjection} />
        <DeleteButton dog={dog} />
      </div>
      {objection && (
        <p role="alert" className="problem">
          {objection}
        </p>
      )}
      {/* What grows as replies come is below the buttons, so that none of them moves. */}
      <p>
        {dog.story ?? (
          <span className="muted">
            {dog.notes ? 'The story has' : 'The story and the diary have'} not come yet.
          </span>
        )}
      </p>
      <Diary dog={dog} />
    </>
  )
}
