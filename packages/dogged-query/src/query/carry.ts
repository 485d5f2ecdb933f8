// An entry as plain data, for storage and for other tabs. Pending writes never travel this way.

import { Ledger } from '../ledger/ledger.js'
import { type Change, NEVER, type Reading, rankOf } from '../ledger/reading.js'
import type { Runtime } from '../store/runtime.js'
import { fingerprintOf, matchingInputs } from './fingerprint.js'
import { receive } from './receive.js'

/** These names are stored and posted, and so are never shortened. */
type CarriedChange = [id: string, order: number, from: number, to: number]

/** One reading as plain data. */
export interface CarriedReading {
  value: unknown
  from: number
  to: number
  updatedAt: number
  rank?: number | undefined
  has?: CarriedChange[] | undefined
  pending?: readonly string[] | undefined
  forgotten?: number | undefined
  /** The fingerprint of the upstream values. */
  inputs?: number | undefined
  extra?: object | undefined
  asSent?: [unknown] | undefined
  by?: string | undefined
  revisedAt?: number | undefined
  isEcho?: boolean | undefined
  notes?: CarriedReading[] | undefined
}

/** What is known of one entry. Carried forms may come late, twice and in any order. */
export interface Carried {
  /** The reading that shows, and then the best one if that waits. There is none without a value of the server's. */
  readings: CarriedReading[]
  floor: number
  done: CarriedChange[]
}

const packChange = ({ _id, _order, _from, _to }: Change): CarriedChange => [_id, _order, _from, _to]

const unpackChange = ([_id, _order, _from, _to]: CarriedChange): Change => ({ _id, _order, _from, _to })

export const pack = (reading: Reading): CarriedReading => ({
  value: reading._value,
  from: reading._from,
  to: reading._to,
  updatedAt: reading._updatedAt,
  rank: reading._rank,
  has: reading._has?.map(packChange),
  pending: reading._pending,
  forgotten: reading._forgotten,
  inputs: fingerprintOf(reading._inputs),
  extra: reading._extra,
  asSent: reading._asSent,
  by: reading._by,
  revisedAt: reading._revisedAt,
  isEcho: reading._isEcho,
  notes: reading._revisedAt ? reading._notes?.().map(pack) : undefined,
})

export const unpack = (carried: CarriedReading, source: string): Reading => ({
  _value: carried.value,
  _from: carried.from,
  _to: carried.to,
  _updatedAt: carried.updatedAt,
  _source: source,
  _rank: carried.rank,
  _has: carried.has?.map(unpackChange),
  _pending: carried.pending,
  _forgotten: carried.forgotten,
  _inputs: matchingInputs(carried.inputs),
  _extra: carried.extra,
  _asSent: carried.asSent,
  _by: carried.by,
  _revisedAt: carried.revisedAt,
  _isEcho: carried.isEcho,
  _notes: () => carried.notes?.map((note) => unpack(note, source)) ?? [],
})

export function toCarried(ledger: Ledger): Carried {
  // Asking this has an entry's lens bring the base up to date.
  ledger._owedSince()
  const readings = [...new Set([ledger._base, ledger._best])]
  return {
    readings: readings.flatMap((reading) => (reading && rankOf(reading) > 0 ? pack(reading) : [])),
    floor: ledger._floor,
    done: ledger._done.map(packChange),
  }
}

/** Whether data from a storage or a channel has the shape of a carried form. */
export function isCarried(data: unknown): data is Carried {
  const { readings, floor, done } = (data ?? {}) as Partial<Carried>
  const areStamps = (...stamps: unknown[]): boolean => stamps.every(Number.isFinite)
  const areChanges = (changes: unknown): boolean =>
    Array.isArray(changes) &&
    changes.every((change) => Array.isArray(change) && areStamps(...change.slice(1, 4)))
  const isReading = (reading: CarriedReading | undefined): boolean =>
    areStamps(reading?.from, reading?.to, reading?.updatedAt, reading?.rank ?? 0) &&
    areChanges(reading?.has ?? []) &&
    Array.isArray(reading?.pending ?? []) &&
    [reading?.notes ?? []].flat().every(isReading)
  return areStamps(floor) && areChanges(done) && Array.isArray(readings) && readings.every(isReading)
}

/** The same values, stale until they are read again. */
export function asStale(carried: Carried): Carried {
  const ranks = carried.readings.map((reading) => reading.rank ?? reading.from)
  return { ...carried, floor: Math.max(carried.floor, ...ranks) }
}

function ledgerOf(forms: Carried[], source: string): Ledger {
  const ledger = new Ledger()
  for (const { readings, floor, done } of forms) {
    ledger._raise(floor)
    for (const write of done) ledger._noteDone(unpackChange(write))
    for (const reading of readings) ledger._merge(unpack(reading, source))
  }
  return ledger
}

/** All that either form knows. */
export function mergeCarried(left: Carried, right: Carried): Carried {
  const ledger = ledgerOf([left, right], '')
  const bases = [left, right].flatMap(({ readings }) => (readings.length > 1 ? readings.slice(0, 1) : []))
  const { readings, ...rest } = toCarried(ledger)
  // A base is kept only for a best reading that waited for a write, which a reader of this form may know of too.
  const best = readings.at(-1)
  const waited = [left, right].some(
    (form) => form.readings.length > 1 && form.readings.at(-1)?.to === best?.to,
  )
  return { ...rest, readings: best ? [...(waited ? bases.slice(-1) : []), best] : [] }
}

/** Takes a carried form into a store, now or when its field is bound. `source` labels it for the devtools. */
export function absorb(runtime: Runtime, name: string, key: string, carried: Carried, source: string): void {
  const known = ledgerOf([carried], source)
  runtime._clock._witness(Math.max(known._lastStamp(), known._best?._to ?? NEVER))
  receive(runtime, name, key, known)
}
