import type { Target } from '../effect/patch.js'
import { hasEnded, isSent, mayApply, type Patch, type Write } from '../ledger/patch.js'
import {
  type Change,
  contains,
  including,
  instant,
  MOST_CHANGES,
  NEVER,
  type Reading,
  SLACK,
} from '../ledger/reading.js'
import { isPlainObject } from '../platform/compare.js'
import { guarded } from '../platform/errors.js'
import type { Copy } from './copy.js'
import type { HeldRecord } from './record.js'
import { type Fields, withField } from './shapes.js'
import { RECORD_IN_DOUBT } from './topics.js'
import { between, type Word, writeOf } from './word.js'

const changeOf = ({ _id, _order, _from, _to }: Change): Change => ({ _id, _order, _from, _to })

/** A call's result is a patch too, in the fields where it takes the place of that call's change. */
interface RecordPatch extends Patch {
  readonly _result?: [word: () => Word, names: string[]]
}

/** A pending patch, with the record as it was before it and is after it. */
export interface Layer extends RecordPatch {
  readonly _record: HeldRecord
  readonly _before: Fields | undefined
  readonly _after: Fields | undefined
}

/** Patches apply in the order of their calls, and those of one call in the order in which it made them. */
export const inOrder = (left: Patch, right: Patch): number =>
  left._write._order - right._write._order || (left._turn ?? 0) - (right._turn ?? 0)

/** Runs a patch on one copy, laid over the record's other fields, and gives the copy with what it has changed. */
export function applyLayer(layer: Omit<Layer, '_after'>, row: Fields, copy?: Copy): Fields | undefined {
  const { _record: record, _result: result } = layer
  const { _shapes: shapes } = record._node._index
  const input = { ...layer._before, ...row }
  const isAsKnown =
    '_after' in layer &&
    layer._before &&
    Object.keys(row).every((name) => row[name] === layer._before?.[name])
  const output = isAsKnown ? layer._after : layer._update(input)
  let fields = row
  if (output === undefined) return
  if (!isPlainObject(output)) return fields
  for (const name of shapes._changes(input, output)) {
    const word = record._wordOn(name)
    const isLeft = result
      ? !result[1].includes(name) || !Object.hasOwn(row, name) || shapes._mayBeCut(output[name], row[name])
      : copy?._mayHave(name, layer)
    if (!isLeft && (!word || mayApply(word._reading, layer))) fields = withField(fields, output, name)
  }
  return fields
}

/** The changes to one record. It is made at the first, so a record that is only read has none of this. */
export class RecordWrites implements Target {
  _log: RecordPatch[] = []
  /** When it was last changed. It is remembered until the requests that were sent before then have ended. */
  _editedAt: number = NEVER
  /** A row that was asked for before this may lack a write. */
  _floor: number = NEVER
  private readonly _record: HeldRecord
  /** The start of the log, as far as it has been worked out. */
  private _layers: Layer[] = []
  /** By field, the best word that may or may not have a pending write. */
  private _waiting = new Map<string, Word>()
  /** The changes that came before any row did. */
  private readonly _missed: (() => void)[] = []
  /** What the latest writes have replaced, and when. */
  private readonly _overwritten: [name: string, fields: Fields, at: number][] = []

  constructor(record: HeldRecord) {
    this._record = record
  }

  _lay(patch: RecordPatch): void {
    const last = this._log.at(-1)
    this._log.push(patch)
    if (last && inOrder(last, patch) > 0) this._reconsider()
  }

  _lift(patch: Patch): void {
    this._log = this._log.filter((other) => other !== patch)
    this._layers = []
  }

  _confirm({ _write: write }: Patch): void {
    this._noteEdit(write._to)
    this._floor = Math.max(this._floor, write._to)
    for (const copy of this._record._copies()) {
      const isInDoubt = copy._word && contains(copy._word._reading, write) === 'unknown'
      if (isInDoubt && !copy._holder._neverWaits()) copy._holder._owe(write._to)
    }
  }

  _reconsider(): void {
    this._log.sort(inOrder)
    this._layers = []
  }

  /** Only the server knows what it is since `stamp`. */
  _raise(stamp: number): void {
    const { _record: record } = this
    this._floor = Math.max(this._floor, stamp)
    this._noteEdit(stamp)
    for (const holder of record._holders()) holder._owe(stamp)
    record._node._runtime._events._emit(RECORD_IN_DOUBT, record, stamp)
  }

  _review(): void {
    const { _record: record } = this
    const { _index: index } = record._node
    this._foldConfirmed()
    index._noteHeldUp(
      this,
      this._log.some((patch) => hasEnded(patch._write)),
    )
    const waiting = this._waiting
    this._waiting = new Map()
    for (const word of new Set(waiting.values())) {
      const names = [...waiting.keys()].filter((name) => waiting.get(name) === word)
      record._hearFields({ ...word, _serial: index._nextSerial() }, names)
    }
    this._show()
    index._sweepSoon(record)
  }

  _publish(): void {
    this._review()
  }

  _noteEdit(stamp: number): void {
    this._editedAt = Math.max(this._editedAt, stamp)
  }

  /** What the pending patches are laid over has changed. */
  _relay(): void {
    this._layers = []
    if (this._log.length) this._show()
  }

  _getLayers(): readonly Layer[] {
    const { _layers: layers, _record: record } = this
    for (const patch of this._log.slice(layers.length)) {
      const before = layers.length ? layers.at(-1)?._after : record._known()
      const layer = { ...patch, _record: record, _before: before }
      layers.push({ ...layer, _after: before && applyLayer(layer, before) })
    }
    return layers
  }

  /** The record after each pending patch. */
  _states(): (Fields | undefined)[] {
    return this._getLayers().map((layer) => layer._after)
  }

  /** Whether a pending patch may not be laid over this word. */
  _mayHide(word: Word): boolean {
    return this._log.some((patch) => !mayApply(word._reading, patch))
  }

  /** Gives the fields in which the word must wait, since it could not show a pending write that the present one can. */
  _holdBack(word: Word, names: readonly string[]): string[] | undefined {
    const { _record: record } = this
    const { _reading: reading } = word
    if (!this._log.length || (word._isEdit && writeOf(word))) return
    const isInDoubt = (patch: Patch): boolean =>
      !patch._isRepeatable && contains(reading, patch._write) === 'unknown'
    const doubted = this._log.some(isInDoubt) ? this._getLayers().filter(isInDoubt) : []
    // A reply waits whole, since the server may have changed more than the updater does.
    const isReply = !reading._has && reading._from < reading._to
    // Each result would have the whole queue laid again, so only the last few results of a long one are taken.
    const isEarly = word._isResult && this._log.length > MOST_CHANGES
    return names.filter((name) => {
      const present = record._wordOn(name)
      const mustWait = ({ _before: before, _after: after, _write: write }: Layer): boolean => {
        if (!before || !after || (present && contains(present._reading, write) === 'unknown')) return false
        return (isReply && !!present) || !record._node._index._shapes._agreeOn(name, before, after)
      }
      if (!(isEarly && present) && !doubted.some(mustWait)) return false
      if (record._contest(name, word, this._waiting.get(name))) this._waiting.set(name, word)
      return true
    })
  }

  _noteOverwritten(word: Word, names: readonly string[]): void {
    for (const name of writeOf(word) ? names : []) {
      const fields = this._record._wordOn(name)?._fields
      if (fields) this._overwritten.push([name, fields, word._reading._rank ?? word._reading._to])
    }
    this._overwritten.splice(0, this._overwritten.length - MOST_CHANGES)
  }

  /** The fields in which a row would undo a write of the last `SLACK` ms. */
  _putBack({ _fields: row, _reading: reading }: Word): string[] {
    const { _shapes: shapes } = this._record._node._index
    return this._overwritten.flatMap(([name, was, at]) => {
      const isUndone =
        shapes._agreeOn(name, was, row) && !shapes._agreeOn(name, this._record._wordOn(name)?._fields, row)
      return isUndone && reading._to - at < SLACK ? [name] : []
    })
  }

  /** The app's own news of the record, as of now. It may echo a write that is in flight, and then waits for that. */
  _push(update?: Patch['_update']): void {
    const { _runtime: runtime } = this._record._node
    const at = runtime._stampIdly()
    const reading = between(at, at, at, [instant(runtime._clock._idAt(at), at)])
    this._noteEdit(at)
    for (const holder of this._record._holders()) holder._refresh()
    if (update)
      this._edit(
        (fields) => update(fields) ?? fields,
        reading,
        () => reading,
      )
    else this._record._remove(reading)
    for (const holder of this._record._holders()) holder._refresh()
    this._record._node._index._sweepSoon(this._record)
  }

  /** A call's result takes the place of what that call has changed. The rest of it is an ordinary reading. */
  _takeResult(row: Fields, write: Write): void {
    const { _record: record } = this
    const { _index: index } = record._node
    const own = this._getLayers().find((layer) => layer._write === write)
    if (own?._before && !own._after) return
    const names = Object.keys(row)
    const top = own?._before && own._after ? index._shapes._changes(own._before, own._after) : names
    const wordAs = (rank: number, order: number): Word => {
      const reading = between(write._from, write._to, rank, [{ ...changeOf(write), _order: order }])
      const versioned = record._node._withVersion(reading, row)
      return { _fields: row, _reading: versioned, _serial: index._nextSerial(), _isResult: true }
    }
    const patch: RecordPatch = {
      _write: write,
      _turn: Number.MAX_SAFE_INTEGER,
      _isRepeatable: true,
      _update: (fields) => ({ ...(fields as Fields), ...row }),
      _result: [() => wordAs(write._to, write._order), names.filter((name) => top.includes(name))],
    }
    this._noteEdit(write._to)
    this._foldConfirmed()
    record._hear(
      wordAs(write._from, NEVER),
      names.filter((name) => !top.includes(name)),
    )
    if (this._isHeldUp(patch)) this._lay(patch)
    else this._fold(patch)
    this._review()
  }

  _mayFoldNow(): boolean {
    const patch = this._log.find((one) => hasEnded(one._write))
    return !!patch && !this._isHeldUp(patch)
  }

  /** The first row has come, after changes that it may lack. */
  _runMissed(): void {
    for (const run of this._missed.splice(0)) run()
  }

  /** Runs an updater on the record and on each copy. `readingOver` gives nothing for a field that must be left alone. */
  private _edit(
    update: Patch['_update'],
    own: Reading,
    readingOver: (present: Reading) => Reading | undefined,
  ): void {
    const { _record: record } = this
    const { _index: index } = record._node
    const known = record._known()
    if (!known) {
      const isLater = (): boolean => (record._latest?._reading._from ?? NEVER) > own._to
      if (!record._removal)
        this._missed.push(() => isLater() || guarded(() => this._edit(update, own, readingOver)))
      return
    }
    const whole = update(known)
    if (whole === undefined) {
      record._remove(own)
      return
    }
    const run = (row: Fields): [Fields, string[]] => {
      const input = { ...known, ...row }
      const output = row === known ? whole : update(input)
      return isPlainObject(output) ? [output, index._shapes._changes(input, output)] : [input, []]
    }
    // No copy changes until the updater has run on all of them, since it may throw.
    const [after, names] = run(known)
    const edits = [...record._copies()]
      .filter((copy) => !copy._holder._isBusy)
      .map((copy) => [copy, ...run(copy._value)] as const)
    const serial = index._nextSerial()
    for (const [copy, output, changed] of edits) copy._noteEdit(serial, output, changed)
    for (const name of new Set([...names, ...edits.flatMap(([, , changed]) => changed)])) {
      const reading = readingOver(record._wordOn(name)?._reading ?? between(NEVER, NEVER))
      if (!names.includes(name)) record._noteUneven()
      if (!reading) continue
      const versioned = record._node._withVersion(reading, after, known)
      record._hearFields(
        { _fields: after, _before: known, _reading: versioned, _serial: serial, _isEdit: true },
        [name],
      )
    }
  }

  /** A write that has succeeded waits for the earlier ones that are in flight, here or on a value with a copy. */
  private _isHeldUp(patch: Patch): boolean {
    const { _record: record } = this
    const isEarlier = (other: Patch): boolean => isSent(other._write) && inOrder(other, patch) < 0
    if (patch._mayFold?.() === false) return true
    if (this._log.some(isEarlier) || (!record._latest && record._addedTo?.size)) return true
    return [...record._holders(), ...(record._addedTo ?? [])].some((holder) =>
      holder._entry._log.some(isEarlier),
    )
  }

  private _foldConfirmed(): void {
    for (const patch of this._log.filter((one) => hasEnded(one._write))) {
      if (this._isHeldUp(patch)) break
      const holders = this._record._holders()
      for (const holder of holders) holder._refresh()
      // The first patch shows already, so a long queue that drains lays none of the others again.
      const isFirst = patch === this._log[0] && !patch._result
      const rest = isFirst ? this._layers.slice(1) : []
      this._lift(patch)
      this._fold(patch)
      this._layers = rest
      this._show()
      for (const holder of holders) holder._refresh(isFirst ? patch._write : undefined)
    }
  }

  private _fold(patch: RecordPatch): void {
    const { _record: record } = this
    const { _write: write, _result: result } = patch
    const written = (present: Reading): Reading => ({
      ...including(present, write, undefined),
      _rank: write._to,
    })
    if (result) record._hear(result[0](), result[1])
    else {
      // Another tab may have a copy, and cannot be told what has become of it.
      if (!record._latest) record._node._runtime._events._emit(RECORD_IN_DOUBT, record, write._to)
      const own = written(between(write._from, write._to))
      this._edit(patch._update, own, (present) => (mayApply(present, patch) ? written(present) : undefined))
    }
  }

  private _show(): void {
    const { _record: record } = this
    for (const holder of [...record._holders(), ...(record._addedTo ?? [])]) holder._notePatched(record)
    record._ref?._noteChange()
  }
}
