import { setTimeout as sleep } from 'node:timers/promises'
import type { Dog, KennelApi } from '@/kennel/api'
import type { User } from './user'

/** In ms. As slow as a real database, so that requests overlap. */
const LATENCY = 50
/** In ms. Too slow for a page to wait for. */
const VET_LATENCY = 2000

/** One user's dogs, each under the idempotency key that it was added with. */
type Dogs = Map<string, Dog>

declare global {
  // Next.js bundles pages and route handlers apart, so the data they share cannot live in a module.
  var dogsByUser: Record<User, Dogs> | undefined
}

const admit = (name: string): Dog => ({ id: crypto.randomUUID(), name, admittedAt: new Date().toISOString() })

const admitAll = (...names: string[]): Dogs => new Map(names.map(admit).map((dog) => [dog.id, dog]))

async function dogsOf(user: User): Promise<Dogs> {
  await sleep(LATENCY)
  globalThis.dogsByUser ??= {
    hillside: admitAll('Biscuit', 'Juniper'),
    harbour: admitAll('Anchor', 'Pebble'),
  }
  return globalThis.dogsByUser[user]
}

/** The data of one user. */
export function openDatabase(user: User): KennelApi {
  const listDogs = async (): Promise<Dog[]> => [...(await dogsOf(user)).values()]

  return {
    listDogs,
    findDog: async (id) => (await listDogs()).find((dog) => dog.id === id) ?? null,
    async addDog(name, { idempotencyKey = crypto.randomUUID() } = {}) {
      const dogs = await dogsOf(user)
      const dog = dogs.get(idempotencyKey) ?? admit(name)
      dogs.set(idempotencyKey, dog)
      return dog
    },
    async renameDog(id, name) {
      const dogs = await dogsOf(user)
      const [key, dog] = [...dogs].find(([, found]) => found.id === id) ?? []
      if (!key || !dog) return null
      const renamed = { ...dog, name }
      dogs.set(key, renamed)
      return renamed
    },
    async listCheckups() {
      await sleep(VET_LATENCY)
      return (await listDogs()).map((dog) => ({ dog, verdict: 'in good health' }))
    },
    readHours: async () => 'every day from 10 to 4',
  }
}
