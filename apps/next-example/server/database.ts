import { setTimeout as sleep } from 'node:timers/promises'
import type { Dog, KennelApi } from '@/kennel/store'
import { currentUser, type User } from './user'

/** As slow as a real database, so that requests overlap. */
const LATENCY = 50

declare global {
  // Next.js bundles pages and route handlers apart, so the data they share cannot live in a module.
  var dogsByUser: Record<User, Dog[]> | undefined
}

function admit(name: string): Dog {
  return { id: crypto.randomUUID(), name, admittedAt: new Date().toISOString() }
}

async function dogsOf(user: User): Promise<Dog[]> {
  await sleep(LATENCY)
  globalThis.dogsByUser ??= {
    hillside: ['Biscuit', 'Juniper'].map(admit),
    harbour: ['Anchor', 'Pebble'].map(admit),
  }
  return globalThis.dogsByUser[user]
}

/** The data of the user who made this request. */
export async function openDatabase(): Promise<KennelApi> {
  const user = await currentUser()
  return {
    listDogs: async () => [...(await dogsOf(user))],
    findDog: async (id) => (await dogsOf(user)).find((dog) => dog.id === id) ?? null,
    addDog: async (name) => {
      const dog = admit(name)
      const dogs = await dogsOf(user)
      dogs.push(dog)
      return dog
    },
  }
}
