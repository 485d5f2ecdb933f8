import type { Changes } from '../effect/changes.js'
import { hasEnded, isSent, mayApply, type Patch } from '../ledger/patch.js'
import { isPlainObject } from '../platform/compare.js'
import type { Copy } from './copy.js'
import type { Holder } from './holder.js'
import type { HeldRecord } from './record.js'
import { type Fields, withField } from './shapes.js'
import type { Word } from './word.js'

/** A call's result is a patch too, in the fields where it takes the place of that call's change. */
export interface RecordPatch extends Patch {
  readonly _result?: [word: Word, names: string[]]
}

/** A pending patch, with the record as it was before it and is after it. To remove is to patch to nothing. */
export interface Layer extends RecordPatch {
  readonly _record: HeldRecord
  readonly _before: Fields | undefined
  readonly _after: Fields | undefined
}

/** Patches apply in the order of their calls, and those of one call in the order in which it made them. */
export const inOrder = (left: Patch, right: Patch): number =>
  left._write._order - right._write._order || (left._turn ?? 0) - (right._turn ?? 0)

/** Whether a patch that has succeeded must wait for one in this log before it becomes part of a value. */
export const hasEarlier = (log: readonly Patch[], patch: Patch): boolean =>
  log.some((other) => isSent(other._write) && inOrder(other, patch) < 0)

/** A result is a reading, and so does not show beneath a later patch that it may have already. */
export function mustWait(patch: RecordPatch, log: readonly Patch[]): boolean {
  const reading = patch._result?.[0]._reading
  return !!reading && log.some((later) => inOrder(later, patch) > 0 && !mayApply(reading, later))
}

/** A copy that keeps its own form cannot go by the record's field meanwhile, so its query's next reply waits whole. */
export function awaitIn(holder: Holder, patches: readonly Patch[]): void {
  const { _entry: entry } = holder
  for (const { _write: write } of holder._neverWaits() ? [] : patches) {
    const changes = write as Changes
    if (!hasEnded(write) && !changes._patches.has(entry)) changes._lay(entry, (value) => value)
  }
}

export function layerOf(patch: RecordPatch, record: HeldRecord, before: Fields | undefined): Layer {
  const layer = { ...patch, _record: record, _before: before, _after: undefined }
  return before ? { ...layer, _after: changed(layer, before, before, patch._update(before)) } : layer
}

/** Runs a patch on one copy, laid over the record's other fields, and gives the copy with what it has changed. */
export function applyLayer(layer: Layer, row: Fields, copy: Copy | undefined): Fields | undefined {
  const { _before: before } = layer
  const input = { ...before, ...row }
  const isAsKnown = before && Object.keys(row).every((name) => row[name] === before[name])
  return changed(layer, row, input, isAsKnown ? layer._after : layer._update(input), copy)
}

function changed(layer: Layer, row: Fields, input: Fields, output: unknown, copy?: Copy): Fields | undefined {
  if (!isPlainObject(output)) return output === undefined ? undefined : row
  const { _record: record, _result: result } = layer
  const { _shapes: shapes } = record._node._index
  let fields = row
  for (const name of shapes._changes(input, output)) {
    const word = record._wordOn(name)
    const isMoot = word && !mayApply(word._reading, layer)
    // A copy that keeps its own field goes by its own reading.
    if (isMoot && !(result ? word._isEdit : copy?._keepsOwn(name))) continue
    const isLeft = result
      ? !result[1].includes(name) || !Object.hasOwn(row, name) || shapes._mayBeCut(output[name], row[name])
      : copy?._mayHave(name, layer)
    if (!isLeft) fields = withField(fields, output, name)
  }
  return fields
}
