import { mayApply, type Patch } from '../ledger/patch.js'
import { including, instant, NEVER, type Reading, rankOf } from '../ledger/reading.js'
import { isPlainObject } from '../platform/compare.js'
import { guarded } from '../platform/errors.js'
import type { HeldRecord } from './record.js'
import type { Fields } from './shapes.js'
import { between } from './word.js'

type Update = Patch['_update']

/** The app's own news of a record, as of now. Without an updater it is removed. */
export function push(record: HeldRecord, update?: Update): void {
  const { _clock: clock } = record._node._runtime
  const at = clock._tick()
  const reading = between(at, at, at, [instant(clock._idAt(at), at)])
  const holders = record._holders()
  const neverRemoves: Update = (fields) => update?.(fields) ?? fields
  record._getWrites()._noteEdit(at)
  for (const holder of holders) holder._refresh()
  if (update) edit(record, neverRemoves, reading, () => reading)
  else record._remove(reading)
  for (const holder of holders) holder._refresh()
  record._node._index._sweepSoon(record)
}

/** Makes a write that has succeeded part of each field that surely lacks it. */
export function fold(record: HeldRecord, patch: Patch): void {
  const { _write: write } = patch
  const written = (present: Reading): Reading => ({
    ...including(present, write, undefined),
    // Writes fold in the order of their calls, which need not be that of their ends.
    _rank: Math.max(write._to, rankOf(present)),
  })
  const own = written(between(write._from, write._to))
  edit(
    record,
    patch._update,
    own,
    (present) => (mayApply(present, patch) ? written(present) : undefined),
    patch,
  )
}

/** Runs an updater on the record and on each copy. `readingOver` gives nothing for a field that must be left alone. */
function edit(
  record: HeldRecord,
  update: Update,
  own: Reading,
  readingOver: (present: Reading) => Reading | undefined,
  patch?: Patch,
): void {
  const { _index: index } = record._node
  const known = record._known()
  if (!known) {
    const isOlder = (): boolean => (record._latest?._reading._from ?? NEVER) < own._to
    const later = (): unknown => isOlder() && guarded(() => edit(record, update, own, readingOver, patch))
    if (!record._removal) record._getWrites()._missed.push(later)
    return
  }
  const whole = update(known)
  if (whole === undefined) {
    record._remove(own)
    return
  }
  const run = (row: Fields): [output: Fields, changed: string[]] => {
    const isAsKnown = Object.keys(row).every((name) => row[name] === known[name])
    const input = isAsKnown ? known : { ...known, ...row }
    const output = isAsKnown ? whole : update(input)
    return isPlainObject(output) ? [output, index._shapes._changes(input, output)] : [input, []]
  }
  const [after, names] = run(known)
  // No copy changes until the updater has run on all of them, since it may throw. One that is arriving takes the word.
  const copies = [...record._copies()].filter((copy) => !copy._holder._isBusy)
  const outputs = new Map(copies.map((copy) => [copy, run(copy._value)]))
  const serial = index._nextSerial()
  const touched = new Set(names)
  for (const [copy, [output, changed]] of outputs) {
    copy._noteEdit(serial, output, patch ? changed.filter((name) => !copy._mayHave(name, patch)) : changed)
    for (const name of changed) touched.add(name)
  }
  if (touched.size > names.length) record._noteUneven()
  for (const name of touched) {
    const over = readingOver(record._wordOn(name)?._reading ?? between(NEVER, NEVER))
    if (!over) continue
    const reading = record._node._withVersion(over, after, known)
    const word = { _fields: after, _before: known, _reading: reading, _serial: serial, _isEdit: true }
    record._hearFields(word, [name])
  }
}
