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

export interface DogPage {
  search: string
  total: number
  dogs: DogSummary[]
  nextCursor: number | null
}

/** A treat or a note that arrived twice would count twice, which makes repeats easy to see. */
export type Change = { type: 'treat' } | { type: 'rename'; name: string } | { type: 'note'; text: string }

export function changeSummary<Summary extends DogSummary>(dog: Summary, change: Change): Summary {
  switch (change.type) {
    case 'treat':
      return { ...dog, treats: dog.treats + 1 }
    case 'rename':
      return { ...dog, name: change.name }
    case 'note':
      return dog
  }
}

/** The server applies a change with this, and the page predicts it with the same code. */
export function changeDog(dog: Dog, change: Change): Dog {
  return change.type === 'note' ? { ...dog, notes: [...dog.notes, change.text] } : changeSummary(dog, change)
}
