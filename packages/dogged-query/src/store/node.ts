import { misuse } from '../platform/errors.js'
import { type SavedEntry, type SavedForm, savedForm } from './saved-form.js'
import type { World } from './world.js'

/** A store's state, seen from the inside, where its type is not known. */
export type AnyState = Record<string, unknown>

/** Where saved data comes from: `persist`'s storage, DevTools, or anywhere else, such as `hydrate`. */
export type Origin = 'storage' | 'travel' | undefined

/** What the store needs of the live object behind a field. */
export interface StoreNode {
  readonly _name: string
  /** The current snapshot: the same object until something changes. */
  _read(): Snapshot
  /** Follows the rest of the state. It is called until no node changes any more. */
  _sync?(state: AnyState): void
  _restore?(entries: SavedEntry[], origin: Origin): void
  _markStale?(): void
  /** Ends the work in progress and keeps the data. */
  _halt(): void
  /** Forgets everything; `toInitial` for Zustand's reset idiom, which also brings `initialValue` back. */
  _reset(toInitial?: boolean): void
}

/** What stands behind a snapshot. Each kind of node narrows it by `_kind`. */
export interface Owner {
  readonly _kind: string
  /** Set on what only stands for something else; gives that thing. */
  _resolve?(world?: World): unknown
}

/** A class, because Immer neither drafts nor freezes instances. */
export class Snapshot {
  declare toJSON: () => SavedForm
}

export const snapshot = (...parts: object[]): Snapshot => Object.assign(new Snapshot(), ...parts)

/** Makes a snapshot's `toJSON`. The owner rides on the function, where printing and copying do not see it. */
export function ownedBy(owner: Owner, toJSON: () => SavedForm = () => savedForm([])): () => SavedForm {
  ;(toJSON as { _owner?: Owner })._owner = owner
  return toJSON
}

export const ownerOf = (value: unknown): Owner | undefined =>
  (value as { toJSON?: { _owner?: Owner } } | undefined)?.toJSON?._owner

/** A node as the creator returns it. Each store makes its own live node from it. */
export interface Definition extends Owner {
  _create(world: World, name: string): StoreNode
  _path?: string
}

/** Fields with do-nothing stand-ins for the methods named. */
export const inert = (methods: string, standIn: () => unknown): object =>
  Object.fromEntries(methods.split(' ').map((name) => [name, standIn]))

export const unbound = (what: string): Error =>
  misuse(`${what} is not bound. Make it a top-level field of a store made with the queries() middleware.`)

export function define<Field>(methods: string, create: Definition['_create']): Field {
  const refuse = (): never => {
    throw unbound(definition._path ?? 'this node')
  }
  const definition: Definition = { _kind: 'definition', _create: create, _resolve: refuse }
  return snapshot(inert(methods, refuse), { status: 'idle', toJSON: ownedBy(definition) }) as Field
}

/** The live object of this kind behind `value`; `what` names the place for the error if there is none. */
export function expectOwner<Found extends Owner>(value: unknown, kind: Found['_kind'], what: unknown): Found {
  const owner = ownerOf(value)
  if (owner?._kind === kind) return owner as Found
  throw owner?._kind === 'definition'
    ? unbound(`${what}`)
    : misuse(`${what} must give a ${kind} field of the store`)
}
