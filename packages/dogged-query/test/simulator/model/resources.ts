/**
 * The queries that a step can name. `item0` and `item1` are entries of one family, `ticker` is a poll, `news` a
 * stream, and `badge` is in a second store.
 */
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
  'news',
  'badge',
] as const

export type Target = (typeof TARGETS)[number]

export const UPSTREAM: Partial<Record<Target, Target[]>> = {
  summary: ['owner'],
  detail: ['item0'],
  digest: ['owner', 'summary', 'list'],
  badge: ['summary'],
}

/** A copy of a record. Each query's copies have other fields. */
export interface Dog {
  id: number
  /** The ids of the writes to it, as in `items`. */
  marks?: number[]
  /** Counts other people's changes to it. */
  age?: number
  /** Counts all changes to it. */
  edition?: number
  /** A union. */
  state?: object
  /** A map. */
  tags?: object
  /** A detail has the address too. */
  keeper?: { name: string; address?: object }
  /** A row has only its start. */
  story?: string
  /** It differs in each reply, as a signed URL does. It is the id of its `Origin`. */
  signature?: number
  /** A record inside a record. */
  mate?: Dog
}

/** What the server sends for a query, or for one page of `feed`. It says where it came from. */
export interface Value {
  target: Target
  key: string
  version: number
  /** The ids of the writes in it. An optimistic change adds its id as a negative number. */
  items: number[]
  /** The id of its `Origin`. */
  origin?: number
  /** The upstream values that it was asked for with. */
  basis?: string
  cursor?: number
  dogs?: Dog[]
}

export interface WriteInput {
  id: number
  /** The places where the server lists it, as `target/key`. */
  resources: string[]
  /** The record that it marks or removes. */
  dog?: number
  removes?: boolean
  /** The id of the card that it creates or changes, which is its subject. */
  card?: string
}

/** The user of a page at which nobody is signed in. */
export const NOBODY = 'nobody'

/** A card that the server has always had. */
export const OLD_CARD = 'saved 0'

export const temporaryId = (write: number) => `temporary ${write}`

export const isTemporary = (card: string) => card.startsWith('temporary')

export const savedIdOf = (card: string) => card.replace('temporary', 'saved')

/** The ids of the origins of all the values and copies in a stored text. */
export const originsIn = (text: string) =>
  Array.from(text.matchAll(/"(?:origin|signature)":(\d+)/g), ([, id]) => +id)

export const FIRST_PAGE = 1
export const LAST_PAGE = 3

export const isItem = (target: Target) => target === 'item0' || target === 'item1'

export const isLive = (target: Target) => target === 'ticker' || target === 'news'

export const fieldOf = (target: Target) => (isItem(target) ? 'item' : target)

export function keyOf({ shelf, user }, target: Target): string {
  if (target === 'digest') return `${user}${shelf}`
  return target === 'list' || target === 'feed' ? shelf : user
}

export const resourceOf = (state, target: Target) => `${target}/${keyOf(state, target)}`

export const basisOf = (upstream: Value[]) =>
  upstream.map(({ version, origin }) => `${version}.${origin}`).join()

/** A query's value as a list: its pages, itself, or nothing. */
export const partsOf = (value?: Value | Value[]): Value[] =>
  Array.isArray(value) ? value : value ? [value] : []

export const mapParts = (value: Value | Value[], change: (part: Value) => Value) =>
  Array.isArray(value) ? value.map(change) : change(value)

/** Every copy of a record in a value. */
export const copiesIn = (value?: Value | Value[]): Dog[] =>
  partsOf(value).flatMap(({ dogs = [] }) => dogs.flatMap((dog) => (dog.mate ? [dog, dog.mate] : dog)))

/** A row may show a detail's longer forms, and a brief copy the fields that an updater has set. */
function printDog({ id, marks, age, state, tags, keeper, story, mate }: Dog, isBrief: boolean): string {
  const brief = `${id}[${marks?.map(Math.abs).sort()}]`
  const shapes = keeper ? JSON.stringify([state, tags, keeper.name, story.split(',')[0]]) : ''
  return isBrief ? brief : `${brief}${age}${shapes}${mate ? ` with ${printDog(mate, true)}` : ''}`
}

/** What two values share when they tell the same. A change that has succeeded stays as the negative id that it was. */
export function contentOf({ target, version, items, dogs = [] }: Value): string {
  const copies = dogs.map((dog, index) =>
    printDog(dog, target === 'feed' || (target === 'item1' && index > 0)),
  )
  return `${version} [${items.map(Math.abs).sort()}] ${copies}`
}
