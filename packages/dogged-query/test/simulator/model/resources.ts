/** The queries that a step can name. `item0` and `item1` are entries of one family. */
export const TARGETS = [
  'list',
  'owner',
  'summary',
  'digest',
  'item0',
  'item1',
  'detail',
  'feed',
  'ticker',
] as const

export type Target = (typeof TARGETS)[number]

export const UPSTREAM: Partial<Record<Target, Target[]>> = {
  summary: ['owner'],
  detail: ['item0'],
  digest: ['owner', 'summary', 'list'],
}

/** What the server sends for a query, or for one page of `feed`. It says where it came from. */
export interface Value {
  target: Target
  key: string
  version: number
  /** The ids of the writes in it. An optimistic change adds its id as a negative number. */
  items: number[]
  /** The request that it answers. */
  request?: number
  /** The upstream values that it was asked for with. */
  basis?: string
  cursor?: number
}

/** The input of a write, and the places where the server lists it, as `target/key`. */
export interface WriteInput {
  id: number
  resources: string[]
}

export const FIRST_PAGE = 1
export const LAST_PAGE = 3

export const isItem = (target: Target) => target === 'item0' || target === 'item1'

export const queryOf = (state, target: Target) =>
  isItem(target) ? state.item.at(target === 'item0' ? 0 : 1) : state[target]

export function keyOf({ shelf, user }, target: Target): string {
  if (target === 'digest') return `${user}${shelf}`
  return target === 'list' || target === 'feed' ? shelf : user
}

export const resourceOf = (state, target: Target) => `${target}/${keyOf(state, target)}`

export const basisOf = (upstream: Value[]) =>
  upstream.map(({ version, request }) => `${version}.${request}`).join()

/** A query's value as a list: its pages, itself, or nothing. */
export const partsOf = (value?: Value | Value[]): Value[] =>
  Array.isArray(value) ? value : value ? [value] : []
