import { isPlainObject } from '../platform/compare.js'
import { type Fields, isContainer } from './shapes.js'

type Key = string | number

/** A list or an object in a value, on the way to a copy of a record. A plain row has no room for the rarer fields. */
export class Place {
  _value: Fields
  _parent: Place | undefined = undefined
  _key: Key = ''
  /** The other places that have this very object. */
  declare _others?: [Place, Key][]
  /** How many of its parts are copies or lead to one. */
  declare _branches?: number
  /** It is inside a copy. */
  declare _isInner?: boolean
  /** Set on a copy. */
  declare readonly _record?: object

  constructor(value: Fields) {
    this._value = value
  }

  _putIn(parent: Place, key: Key): void {
    this._parent = parent
    this._key = key
    if (parent._isInner || parent._record) this._isInner = true
  }

  /** The name of the field that has it, alone or in a list. */
  _slot(): Key | undefined {
    return typeof this._key === 'number' ? this._parent?._slot() : this._key
  }
}

/** Links `copies` to `root`, and drops those that are not in it. It walks level by level, so no depth matters. */
export function locate(root: Place, copies: Map<unknown, Place>): void {
  const places = new Map<unknown, Place>([[root._value, root]])
  const visit = (part: unknown, parent: Place, key: Key): void => {
    if (!isContainer(part)) return
    const known = places.get(part)
    if (known) {
      known._others ??= []
      known._others.push([parent, key])
    } else if (copies.has(part) || Object.values(part).some(isContainer)) {
      const place = copies.get(part) ?? new Place(part)
      place._putIn(parent, key)
      places.set(part, place)
    }
  }
  // A map visits what is added to it on the way.
  for (const place of places.values()) {
    const { _value: part } = place
    if (Array.isArray(part)) for (const [index, item] of part.entries()) visit(item, place, index)
    else if (isPlainObject(part)) for (const name in part) visit(part[name], place, name)
  }
  for (const [part, copy] of copies) {
    if (!places.has(part)) copies.delete(part)
    for (let above = copy._parent; above; above = above._parent) {
      above._branches = (above._branches ?? 0) + 1
      if (above._branches > 1 || above._record) break
    }
  }
}

/** A list keeps any fields of its own, such as a total. */
function draftOf(part: Fields): Fields {
  if (!Array.isArray(part)) return { ...part }
  return Object.assign(part.slice() as never, Object.values(part).length > part.length && part)
}

/** Where a value has its copies, so that changing one costs only the path to it. */
export class Tree<Copy extends Place> {
  readonly _root: Place
  readonly _copies: readonly Copy[]
  /** A fork keeps its changes here, and leaves the places as they are. */
  private _forked: Map<Place, Fields> | undefined = undefined
  private _lookup: { _byRecord?: Map<unknown, Copy[]> } = {}

  constructor(root: Place, copies: readonly Copy[]) {
    this._root = root
    this._copies = copies
  }

  get _value(): unknown {
    return this._valueAt(this._root)
  }

  _fork(): Tree<Copy> {
    const fork = new Tree(this._root, this._copies)
    fork._forked = new Map()
    fork._lookup = this._lookup
    return fork
  }

  _valueAt(place: Place): Fields {
    return this._forked?.get(place) ?? place._value
  }

  /** Whether a copy may be reached from inside another. */
  _hasInside(place: Place): boolean {
    return !!(place._isInner || this._root._others)
  }

  _copiesOf(record: unknown): readonly Copy[] {
    if (!this._lookup._byRecord) {
      const all = new Map<unknown, Copy[]>()
      for (const copy of this._copies) all.get(copy._record)?.push(copy) ?? all.set(copy._record, [copy])
      this._lookup._byRecord = all
    }
    return this._lookup._byRecord.get(record) ?? []
  }

  /** Puts new objects in some places, takes `rows` out of their lists, and gives every place that has changed. */
  _rewrite(drafts: Map<Place, Fields>, rows: Iterable<Place> = []): Iterable<Place> {
    const relink = (place: Place, draft?: Fields): void => {
      const was = this._valueAt(place)
      for (const [parent, hint] of [[place._parent, place._key] as const, ...(place._others ?? [])]) {
        if (!parent) continue
        const present = drafts.get(parent) ?? this._valueAt(parent)
        // A row moves when one before it is taken out, and is not found once it has been taken out itself.
        const key = Array.isArray(present) && present[hint as number] !== was ? present.indexOf(was) : hint
        if (present[key] !== was) continue
        const next = drafts.get(parent) ?? draftOf(present)
        drafts.set(parent, next)
        if (draft) next[key] = draft
        else if (Array.isArray(next)) next.splice(key as number, 1)
      }
    }
    for (const row of rows) relink(row)
    for (const [place, draft] of drafts) relink(place, draft)
    for (const [place, draft] of drafts) {
      if (this._forked) this._forked.set(place, draft)
      else place._value = draft
    }
    return drafts.keys()
  }
}
