export const BREEDS = [
  'Beagle',
  'Collie',
  'Corgi',
  'Dachshund',
  'Dalmatian',
  'Husky',
  'Labrador',
  'Poodle',
  'Pug',
  'Shiba',
] as const

export const MAX_NAME_LENGTH = 24
export const MAX_NOTE_LENGTH = 140

/** The `code` in the body of a 404 that is about the dog. A proxy or a broken route gives 404s too. */
export const NO_SUCH_DOG = 'no-such-dog'

export type Breed = (typeof BREEDS)[number]

export interface NewDog {
  name: string
  breed: Breed
}

/** What a list shows of a dog. */
export interface DogSummary extends NewDog {
  id: number
  treats: number
}

export interface Dog extends DogSummary {
  age: number
  story: string
  notes: string[]
}

/** A dog that may have been seen only in a list. */
export type KnownDog = DogSummary & Partial<Dog>

export interface DogPage {
  search: string
  total: number
  dogs: DogSummary[]
  nextCursor: number | null
}

/** A treat or a note that arrived twice would count twice, which makes repeats easy to see. */
export type Change = { type: 'treat' } | { type: 'rename'; name: string } | { type: 'note'; text: string }

/** The server applies a change with this, and the page predicts it with the same code. */
export function changeDog<Known extends KnownDog>(dog: Known, change: Change): Known {
  switch (change.type) {
    case 'treat':
      return { ...dog, treats: dog.treats + 1 }
    case 'rename':
      return { ...dog, name: change.name }
    case 'note':
      return dog.notes ? { ...dog, notes: [...dog.notes, change.text] } : dog
  }
}
