import {
  type Change,
  changeDog,
  type Dog,
  type DogPage,
  type DogSummary,
  matchesSearch,
  type NewDog,
} from '../protocol/dogs'
import { firstResidents, imagineDog } from './residents'

const PAGE_SIZE = 24
const PLAYMATE_COUNT = 3

export interface Kennel {
  find(id: number): Dog | undefined
  /** Newest first. The cursor is an id, so a dog admitted meanwhile shifts no later page. */
  page(search: string, cursor: number | undefined): DogPage
  playmates(dog: Dog): DogSummary[]
  admit(newDog: NewDog): Dog
  change(dog: Dog, change: Change): Dog
  setPhoto(dog: Dog, photo: Blob): Dog
  findPhoto(path: string): Blob | undefined
  remove(dog: Dog): void
  writesApplied(): number
}

function summarize({ id, name, breed, look, treats, photo }: Dog): DogSummary {
  return { id, name, breed, look, treats, photo }
}

export function createKennel(): Kennel {
  const dogs = new Map(firstResidents().map((dog) => [dog.id, dog]))
  const photos = new Map<Dog['photo'], Blob>()
  let writes = 0
  // Numbers count up from the time of the start, so a restarted server never gives out one that a page still knows.
  let lastId = Date.now()

  function save(dog: Dog): Dog {
    writes += 1
    dogs.set(dog.id, dog)
    return dog
  }

  return {
    find: (id) => dogs.get(id),
    page(search, cursor = Number.POSITIVE_INFINITY) {
      const matches = [...dogs.values()].filter((dog) => matchesSearch(dog, search)).reverse()
      const rest = matches.filter((dog) => dog.id <= cursor)
      return {
        search,
        total: matches.length,
        dogs: rest.slice(0, PAGE_SIZE).map(summarize),
        nextCursor: rest[PAGE_SIZE]?.id ?? null,
      }
    },
    playmates: (dog) =>
      [...dogs.values()]
        .filter((other) => other.id !== dog.id && other.age === dog.age)
        .sort((one, other) => Math.abs(one.id - dog.id) - Math.abs(other.id - dog.id))
        .slice(0, PLAYMATE_COUNT)
        .map(summarize),
    admit(newDog) {
      lastId += 1
      return save({ ...imagineDog(lastId), ...newDog })
    },
    change: (dog, change) => save(changeDog(dog, change)),
    setPhoto(dog, photo) {
      const path = `/photos/${crypto.randomUUID()}`
      photos.delete(dog.photo)
      photos.set(path, photo)
      return save({ ...dog, photo: path })
    },
    findPhoto: (path) => photos.get(path),
    remove(dog) {
      writes += 1
      photos.delete(dog.photo)
      dogs.delete(dog.id)
    },
    writesApplied: () => writes,
  }
}
