import { isPlainObject } from '../platform/compare.js'
import { isEqual } from '../platform/share.js'

export type Fields = Record<string, unknown>

/** A field is compared to this depth. One that goes deeper is taken for different, and for the fuller form. */
const DEEPEST = 100

export const isContainer = (part: unknown): part is Fields => Array.isArray(part) || isPlainObject(part)

/** `fields` with one field as `source` has it, or without it if `source` lacks it. */
export function withField(fields: Fields, source: Fields, name: string): Fields {
  const next = { ...fields, [name]: source[name] }
  if (!Object.hasOwn(source, name)) delete next[name]
  return next
}

export const namesIn = (left: Fields, right: Fields | undefined): string[] =>
  Object.keys({ ...left, ...right })

/** Compares the fields of copies. A copy inside another stands for its record, which has its own news. */
export class Shapes {
  /** The record of each copy that is inside another. */
  private _inner: WeakMap<object, unknown> | undefined

  _noteInner(copy: { _value: Fields; _record?: unknown }): void {
    this._inner ??= new WeakMap()
    this._inner.set(copy._value, copy._record)
  }

  _agree(left: unknown, right: unknown, depth = 0): boolean {
    if (left === right) return true
    if (!isContainer(left) || !isContainer(right)) return isEqual(left, right)
    const record = this._inner?.get(left)
    if (record && this._inner?.has(right)) return record === this._inner.get(right)
    return depth < DEEPEST && this._agreeInAll(left, right, depth + 1)
  }

  /** Every row of every reply passes through here, so it makes no closure and no list. */
  _agreeInAll(left: Fields, right: Fields, depth = 0): boolean {
    if (Array.isArray(left) || Array.isArray(right)) {
      if (!Array.isArray(left) || !Array.isArray(right) || left.length !== right.length) return false
      for (let index = 0; index < left.length; index++) {
        if (left[index] !== right[index] && !this._agree(left[index], right[index], depth)) return false
      }
      return true
    }
    let unmatched = 0
    for (const name in left) {
      const part = left[name]
      const other = right[name]
      if (part === other ? part === undefined && !(name in right) : !this._agree(part, other, depth))
        return false
      unmatched++
    }
    for (const _ in right) unmatched--
    return unmatched === 0
  }

  _agreeOn(name: string, left: Fields | undefined, right: Fields): boolean {
    if (!left || Object.hasOwn(left, name) !== Object.hasOwn(right, name)) return false
    return this._agree(left[name], right[name])
  }

  _changes(before: Fields, after: Fields): string[] {
    return namesIn(after, before).filter((name) => !this._agreeOn(name, before, after))
  }

  /** Whether `next` may be a summary, an excerpt or a preview of `own`, or another way to give it, such as its id. */
  _mayBeCut(next: unknown, own: unknown): boolean {
    return this._lacks(next, own, true)
  }

  /** Whether `next` lacks a key that `own` has, at any depth, or with `byLength`, the rest of a text or a list. */
  _lacks(next: unknown, own: unknown, byLength: boolean, depth = 0): boolean {
    if (next === own || next == null || own == null) return false
    if (isContainer(next) !== isContainer(own) || depth > DEEPEST) return true
    if (typeof own === 'string') return byLength && own.startsWith(`${next}`.replace(/\s*(…|\.\.\.)$/, ''))
    if (!isContainer(next) || !isContainer(own) || this._agree(next, own)) return false
    const lacks = (key: string): boolean => this._lacks(next[key], own[key], byLength, depth + 1)
    if (!Array.isArray(next) || !Array.isArray(own))
      return Object.keys(own).some((key) => !(key in next) || lacks(key))
    const last = next.at(-1)
    const isLast = (item: Fields): boolean => this._agree(item, last) || (!!item?.id && item.id === last?.id)
    const isPreview = byLength && next.length < own.length && (!next.length || own.some(isLast))
    return isPreview || Object.keys(next).some(lacks)
  }
}
