import { isPlainObject } from '../platform/compare.js'
import { share } from '../platform/share.js'

export type Fields = Record<string, unknown>

/** The objects of one value that are copies of records, each with its record. */
export type Copies<Held> = Map<unknown, Held>

interface Identified {
  _idOf(item: unknown): unknown
}

const ownId = (item: unknown): unknown => (item as Fields | undefined)?.id

/**
 * `copy`, with the values that `news` has for its fields, in nested objects too. It keeps its shape, unless it
 * `grows`, and what is unchanged keeps its identity.
 */
export function takeNews(copy: unknown, news: unknown, copies: Copies<Identified>, grows?: boolean): unknown {
  /** The objects met so far, so that a cycle ends. */
  let met: Map<unknown, unknown> | undefined

  const takeList = (own: unknown[], next: unknown[]): unknown => {
    const kind = copies.get(own[0]) ?? copies.get(next[0])
    const twins = new Map(kind && own.map((item) => [kind._idOf(item), item]))
    return share(own, kind ? next.map((item) => take(twins.get(kind._idOf(item)), item)) : next)
  }

  const takeFields = (own: Fields, next: Fields): Fields => {
    let result = own
    for (const name in next) {
      const isKnown = Object.hasOwn(own, name)
      const value = isKnown ? take(own[name], next[name]) : next[name]
      if (isKnown ? !Object.is(value, own[name]) : grows) result = { ...result, [name]: value }
    }
    return result
  }

  const take = (own: unknown, next: unknown): unknown => {
    if (own === next || typeof next !== 'object') return next
    if (Array.isArray(own) && Array.isArray(next)) return takeList(own, next)
    if (!isPlainObject(own) || !isPlainObject(next)) return share(own, next)
    const kind = copies.get(own) ?? copies.get(next)
    const [ownIs, nextIs] = [own, next].map((item) => (kind ? kind._idOf(item) : ownId(item)))
    // Even without a `hold`, two ids mean two things, whose fields must not be mixed.
    if (ownIs !== nextIs && ownIs !== undefined && nextIs !== undefined) return next
    met ??= new Map([[copy, copy]])
    if (!met.has(own)) met.set(own, own).set(own, takeFields(own, next))
    return met.get(own)
  }

  return copy === news ? copy : takeFields(copy as Fields, news as Fields)
}

/** Gives the copy as it should be, or nothing if its record has been removed. */
export type Revise<Held> = (copy: Fields, held: Held, original: unknown) => unknown

/**
 * `value` with each of its copies revised, inner ones first. A removed one leaves the array that it is in; anywhere
 * else it stays, and `onStuck` is called.
 */
export function reviseCopies<Held>(
  value: unknown,
  copies: Copies<Held>,
  revise: Revise<Held>,
  onStuck?: () => void,
): unknown {
  const removed = {}
  /** Only an object with others in it can be part of a cycle. */
  const met = new Map<unknown, unknown>()

  const orStuck = (revised: unknown, original: unknown): unknown => {
    if (revised !== removed) return revised
    onStuck?.()
    return original
  }

  const visitList = (list: unknown[]): unknown[] => {
    met.set(list, list)
    const items = list.map(visit)
    return items.some((item, index) => !Object.is(item, list[index]))
      ? items.filter((item) => item !== removed)
      : list
  }

  const visitFields = (fields: Fields): unknown => {
    let result = fields
    for (const name in fields) {
      const part = fields[name]
      if (typeof part !== 'object' || !part) continue
      met.set(fields, fields)
      const revised = orStuck(visit(part), part)
      if (revised !== part) result = { ...result, [name]: revised }
    }
    const held = copies.get(fields)
    return held ? (revise(result, held, fields) ?? removed) : result
  }

  const visit = (part: unknown): unknown => {
    if (met.has(part)) return met.get(part)
    const revised = Array.isArray(part) ? visitList(part) : isPlainObject(part) ? visitFields(part) : part
    if (revised !== part) met.set(part, revised)
    return revised
  }

  return orStuck(visit(value), value)
}
