import { fetchJson } from 'dogged-query'
import { z } from 'zod'

/** The program that runs this app sets it to its own server. */
declare const ORIGIN: string

export const Dog = z.object({ id: z.string(), name: z.string(), ownerId: z.number() })
export type Dog = z.infer<typeof Dog>

export interface Owner {
  id: number
  email: string
}

export const url = (path: string) => ORIGIN + path

export const getOwners = (ids: number[]) => fetchJson<Owner[]>(url(`/owners?ids=${ids}`))

export const saveName = ({ id, name }: { id: string; name: string }) =>
  fetchJson(url(`/dog/${id}`), { method: 'PUT', json: { name }, schema: Dog })
