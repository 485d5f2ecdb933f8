import {
  type Change,
  changeDog,
  type Dog,
  type DogPage,
  type DogSummary,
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
  writesApplied(): number
}

function summarize({ id, name, breed, treats }: Dog): DogSummary {
  return { id, name, breed, treats }
}

export function createKennel(): Kennel {
  const dogs = new Map(firstResidents().map((dog) => [dog.id, dog]))
  let writes = 0

  function save(dog: Dog): Dog {
    writes += 1
    dogs.set(dog.id, dog)
    return dog
  }

  return {
    find: (id) => dogs.get(id),
    page(search, cursor = Number.POSITIVE_INFINITY) {
      const term = search.trim().toLowerCase()
      const matches = [...dogs.values()]
        .filter((dog) => `${dog.name} ${dog.breed}`.toLowerCase().includes(term))
        .reverse()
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
    admit: (newDog) => save({ ...imagineDog(dogs.size + 1), ...newDog }),
    change: (dog, change) => save(changeDog(dog, change)),
    writesApplied: () => writes,
  }
}
