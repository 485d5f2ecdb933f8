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

/** The server gives numbers. Until it has, a new dog goes by a string of the page's own. */
export type DogId = number | string

export interface NewDog {
  name: string
  breed: Breed
  /** Picks the colours and the tilt of the drawn portrait. */
  look: number
}

/** What a list shows of a dog. */
export interface DogSummary extends NewDog {
  id: DogId
  treats: number
  /** A path on the server. */
  photo: string | null
}

export interface Dog extends DogSummary {
  id: number
  age: number
  story: string
  notes: string[]
}

/** A dog that may have been seen only in a list. */
export type KnownDog = DogSummary & Partial<Omit<Dog, 'id'>>

export interface DogPage {
  search: string
  total: number
  dogs: DogSummary[]
  nextCursor: number | null
}

/** A treat or a note that arrived twice would count twice, which makes repeats easy to see. */
export type Change = { type: 'treat' } | { type: 'rename'; name: string } | { type: 'note'; text: string }

export function matchesSearch({ name, breed }: Pick<NewDog, 'name' | 'breed'>, search: string): boolean {
  return `${name} ${breed}`.toLowerCase().includes(search.trim().toLowerCase())
}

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
