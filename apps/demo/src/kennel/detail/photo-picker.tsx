import { type ReactNode, useRef } from 'react'
import type { DogSummary } from '../../../protocol/dogs'
import { objectionTo, PHOTO_TYPES } from '../../../protocol/photos'
import { useApp } from '../../store'
import { writeTo } from '../outbox/writes'
import { addPhoto } from './data'

/** A browser goes by a file's name for its type, so only decoding shows that it is a picture. */
async function objectionToContent(file: File): Promise<string | undefined> {
  try {
    const picture = await createImageBitmap(file)
    picture.close()
    return undefined
  } catch {
    return 'is not a picture that can be shown'
  }
}

interface PhotoPickerProps {
  dog: DogSummary
  /** Hears why a file was turned down, or `undefined` once one is taken. */
  onObjection: (objection: string | undefined) => void
}

export function PhotoPicker({ dog, onObjection }: PhotoPickerProps): ReactNode {
  const trigger = useApp((state) => addPhoto(state).trigger)
  const picker = useRef<HTMLInputElement>(null)

  async function take(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0]
    if (!file) return
    // Emptied, so that the same file can be picked again.
    input.value = ''
    const objection = objectionTo(file) ?? (await objectionToContent(file))
    onObjection(objection && `“${file.name}” ${objection}.`)
    if (!objection) trigger({ kind: 'upload', file, ...writeTo(dog) })
  }

  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {dog.photo ? 'Change the photo' : 'Add a photo'}
      </button>
      <input
        ref={picker}
        hidden
        type="file"
        accept={PHOTO_TYPES.join()}
        onChange={(event) => take(event.target)}
      />
    </>
  )
}
