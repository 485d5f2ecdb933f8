import { type Copies, type Fields, type Merge, merger } from './merge.js'
import { copyOf, isContainer, parentsIn } from './parts.js'

/** Gathers changes to the copies in one value, and then makes the new value. */
export class Revision {
  /** What each changed part has become. Once it is applied, that includes those that hold a changed one. */
  readonly _parts = new Map<unknown, Fields>()
  /** A removed copy is somewhere other than in a list, and so has stayed. */
  _isStuck = false
  private readonly _removed = new Set<unknown>()
  /** The parts that come from a record. They may hold this value's own objects, and relinking those would make a cycle. */
  private readonly _brought = new Set<unknown>()
  private readonly _copies: Copies
  private readonly _merge: Merge

  constructor(copies: Copies) {
    this._copies = copies
    this._merge = merger(copies, {
      // When a whole copy is set right, those inside it have their own records to go by.
      _onCopy: (own, next, was) => was && this._edit(own, next, was),
      _bring: (part) => {
        const brought = isContainer(part) ? copyOf(part) : part
        this._brought.add(brought)
        return brought
      },
    })
  }

  /** Has `copy` take the fields of `next`, or those that differ from `was`. Without `next` it is removed. */
  _edit(copy: unknown, next: Fields | undefined, was?: Fields): void {
    if (!next) return void this._removed.add(copy)
    const own = this._parts.get(copy) ?? (copy as Fields)
    const taken = this._merge(own, next, was)
    if (taken !== own) this._parts.set(copy, taken)
  }

  /** Only the changed parts, and those that hold them, are new. A cycle stays one. */
  _applyTo(value: unknown): unknown {
    const { _parts: parts, _removed: removed } = this
    if (!parts.size && !removed.size) return value
    const parents = parentsIn(
      value,
      this._copies,
      (part) => !this._brought.has(part) && (parts.get(part) ?? part),
    )
    const renew = (part: unknown): unknown => parts.has(part) || parts.set(part, copyOf(part))
    this._isStuck = removed.has(value)
    for (const copy of removed) {
      for (const parent of parents.get(copy) ?? []) {
        if (Array.isArray(parent)) renew(parent)
        else this._isStuck = true
      }
    }
    for (const part of parts.keys()) parents.get(part)?.forEach(renew)
    for (const part of parts.values()) {
      if (Array.isArray(part)) {
        let kept = 0
        for (const item of part) if (!removed.has(item)) part[kept++] = parts.get(item) ?? item
        part.length = kept
      } else for (const name in part) part[name] = parts.get(part[name]) ?? part[name]
    }
    return parts.get(value) ?? value
  }
}
