import type { Breed, Change, DogId, NewDog } from '../../../protocol/dogs'

interface DogWrite<Id = DogId> {
  id: Id
  /** The dog's name at the time, in case the page no longer knows the dog when the write fails. */
  name: string
  /** The idempotency key. It is the page's own, so that it outlasts a refusal, which ends the call. */
  ref: string
  /** It is being sent again after a refusal, and the server may have it already. */
  isRepeat?: boolean
}

export interface Admission extends DogWrite<string>, NewDog {
  kind: 'admission'
}

export interface Edit extends DogWrite {
  kind: 'edit'
  change: Change
}

export interface Upload extends DogWrite {
  kind: 'upload'
  file: File
}

export interface Deletion extends DogWrite {
  kind: 'deletion'
  breed: Breed
}

export type Write = Admission | Edit | Upload | Deletion

/** What every write to this dog starts from. */
export function writeTo<Id>({ id, name }: { id: Id; name: string }): DogWrite<Id> {
  return { id, name, ref: crypto.randomUUID() }
}
