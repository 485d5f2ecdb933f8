import type { StoreApi } from 'zustand/vanilla'
import type { EffectLink } from './effect-link.js'
import { misuse } from './internals.js'
import type { QueryLink } from './query-link.js'

/** What Leo Query types as `any`. */
// biome-ignore lint/suspicious/noExplicitAny: code written against those types must still compile
export type Untyped = any

/** A store's state, seen from the inside, where its type is not known. */
export type Fields = Record<string, unknown>

/** The private `queries()` store that does the work for one Leo store, with a node for each of its fields. */
export type Engine = StoreApi<Fields>

/** Joins one field of a Leo store to its node in the engine. */
export type Link = QueryLink | EffectLink

/** What `query` or `effect` was given. */
export interface Definition {
  _connect(key: string, field: unknown, engine: () => Engine): Link
}

// Keyed by `trigger`, which every snapshot of a field shares and which survives a spread or an Immer draft.
const definitions = /* @__PURE__ */ new WeakMap<object, Definition>()

/** Notes that the snapshots which have this `trigger` come from `definition`. */
export function define(trigger: object, definition: Definition): void {
  definitions.set(trigger, definition)
}

/** The definition behind a snapshot of a query or effect; nothing for any other value. */
export const definitionOf = (value: unknown): Definition | undefined =>
  definitions.get((value as Untyped)?.trigger)

/** A field's link, for a method that cannot work before `hook(store)` has made one. */
export function bound<Found extends Link>(link: Found | undefined, kind: string): Found {
  if (link) return link
  throw misuse(`this ${kind} is not bound. Make it a top-level field of a store, then call hook(store).`)
}

/** Whether `snapshot` already says all that `fields` does. */
export const shows = (snapshot: object, fields: object): boolean =>
  Object.entries(fields).every(([name, value]) => Object.is((snapshot as Fields)[name], value))
