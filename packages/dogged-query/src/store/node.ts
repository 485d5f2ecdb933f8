import { misuse } from '../platform/errors.js'
import { peek } from '../platform/peek.js'
import type { Runtime } from './runtime.js'
import { type SavedEntry, type SavedForm, type Source, savedForm } from './saved-form.js'

/** A store's state, seen from the inside, where its type is not known. */
export type AnyState = Record<string, unknown>

/** What the store needs of the live object behind a field. */
export interface StoreNode {
  readonly _runtime: Runtime
  readonly _name: string
  readonly _kind: string
  /** The current snapshot: the same object until something changes. */
  _read(): Snapshot
  /** Follows the rest of the state. It is called again whenever something that it read has changed. */
  _sync?(state: AnyState): void
  _restore?(entries: SavedEntry[], source: Source): void
  /** Marks all that it holds stale as of `at`, a stamp of the store's clock. */
  _invalidate?(at: number): void
  /** Goes on under another definition, with the data that it has. */
  _redefine(spec: never): void
  /** Ends the work in progress and keeps the data. */
  _halt(): void
  /** Forgets everything; `toInitial` for Zustand's reset idiom, which also brings `initialValue` back. */
  _reset(toInitial?: boolean): void
}

/** What stands behind a snapshot. Each kind of node narrows it by `_kind`. */
export interface Owner {
  readonly _kind: string
  /** Reading its field is no read yet: its methods note the parts that they give. */
  readonly _notesOwnReads?: boolean
  /** Marks all that it stands for stale as of `at`, a stamp of the store's clock. */
  _invalidate?(at: number): void
  /** Set on what only stands for something else; gives that thing. */
  _resolve?(runtime: Runtime): unknown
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

export function ownerOf(value: unknown): Owner | undefined {
  const toJSON = peek(value, 'toJSON')
  // `in`, since a proxy in the state, such as a tRPC client, answers to every name.
  return typeof toJSON === 'function' && '_owner' in toJSON ? (toJSON._owner as Owner) : undefined
}

export type NodeClass<Spec> = new (runtime: Runtime, name: string, spec: Spec) => StoreNode

/** A node as the creator returns it. Each store makes its own live node from it. */
export interface Definition extends Owner {
  readonly _class: NodeClass<never>
  /** What its node is to be made with, in this store and under this name. */
  _specFor(runtime: Runtime, name: string): unknown
  /** Tells it where it is nested, so that its error can name the field. */
  _noteMisplaced(path: string): void
}

/** What `value` stands for in this store, which is itself unless it is a link such as `fromStore(...)`. */
export function resolveLinks(value: unknown, runtime: Runtime): unknown {
  const resolve = ownerOf(value)?._resolve
  return resolve ? resolveLinks(resolve(runtime), runtime) : value
}

export function definitionOf(value: unknown): Definition | undefined {
  const owner = ownerOf(value)
  return owner?._kind === 'definition' ? (owner as Definition) : undefined
}

/** Fields with do-nothing stand-ins for the methods named. */
export const inert = (methods: string, standIn: () => unknown): object =>
  Object.fromEntries(methods.split(' ').map((name) => [name, standIn]))

export const unbound = (what: string): Error =>
  misuse(`${what} is not bound. Make it a top-level field of a store made with the queries() middleware.`)

export function define<Spec>(
  methods: string,
  nodeClass: NodeClass<Spec>,
  specFor: (runtime: Runtime, name: string) => Spec,
): never {
  let place = 'this node'
  const refuse = (): never => {
    throw unbound(place)
  }
  const definition: Definition = {
    _kind: 'definition',
    _class: nodeClass,
    _specFor: specFor,
    _resolve: refuse,
    _noteMisplaced(path) {
      place = `"${path}"`
    },
  }
  return snapshot(inert(methods, refuse), { status: 'idle', toJSON: ownedBy(definition) }) as never
}

/** The live object of this kind behind `value`; `what` names the place for the error if there is none. */
export function expectOwner<Found extends Owner>(value: unknown, kind: Found['_kind'], what: unknown): Found {
  const owner = ownerOf(value)
  if (owner?._kind === kind) return owner as Found
  throw definitionOf(value)
    ? unbound(`${what}`)
    : misuse(`${what} must give ${kind === 'effect' ? 'an' : 'a'} ${kind} field of the store`)
}
