export interface Dog {
  id: string
  name: string
  admittedAt: string
}

export interface Checkup {
  dog: Dog
  verdict: string
}

export interface Attempt {
  signal?: AbortSignal
  /** The same for every attempt of one write. */
  idempotencyKey?: string
}

/** The server reads its database directly; the browser goes through HTTP. */
export interface KennelApi {
  listDogs(attempt?: Attempt): Promise<Dog[]>
  /** Gives `null` when this user has no such dog. */
  findDog(id: string, attempt?: Attempt): Promise<Dog | null>
  addDog(name: string, attempt?: Attempt): Promise<Dog>
  /** Gives `null` when this user has no such dog. */
  renameDog(id: string, name: string, attempt?: Attempt): Promise<Dog | null>
  listCheckups(attempt?: Attempt): Promise<Checkup[]>
  readHours(attempt?: Attempt): Promise<string>
}

/** Names the user whose page makes a request. Tabs share the cookie, so by now that may be someone else's. */
export const PAGE_USER_HEADER = 'x-page-user'

/** The status with which the server refuses such a request. */
export const USER_CHANGED = 409
