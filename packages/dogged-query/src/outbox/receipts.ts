import { comesBackSame } from '../platform/codec.js'
import type { CallRecord, Ending, Receipt } from './format.js'

/** How long an id that a call has created is remembered, in ms. */
const ID_LIFE = 7 * 24 * 3_600_000
/** How long a result outlasts its line, in ms. A tab that has yet to hear of it may still add to that line. */
const LINE_LIFE = 60_000

const placeOf = ({ line, effect, owner }: CallRecord): string => JSON.stringify([line, effect, owner])

const isInLine = (receipt: Receipt): boolean => !!receipt.line && receipt.ending.how === 'succeeded'

/** What later calls need to know of one that has ended: the id that it created, or its result. Else nothing. */
export function receiptOf(record: CallRecord, ending: Ending): Receipt | undefined {
  const receipt = { ...record, input: undefined, keys: undefined, needs: undefined, ending }
  return isInLine(receipt) || (record.creates && ending.how !== 'replaced') ? receipt : undefined
}

/** A result is stored only if it will come back the same. */
export function storable(receipt: Receipt): Receipt {
  const { result, ...ending } = receipt.ending
  return comesBackSame(result) ? receipt : { ...receipt, ending }
}

/** The receipts that one tab knows of. */
export class Receipts {
  readonly _byKey = new Map<string, Receipt>()
  /** For each line, effect and owner, the latest success. */
  private readonly _latest = new Map<string, Receipt>()

  /** Says whether it is new. */
  _add(key: string, receipt: Receipt): boolean {
    if (this._byKey.has(key)) return false
    this._byKey.set(key, receipt)
    const last = this._latest.get(placeOf(receipt))
    if (isInLine(receipt) && (!last || last.ending.at < receipt.ending.at)) {
      this._latest.set(placeOf(receipt), receipt)
    }
    return true
  }

  /** The result of this effect's last call in the record's line, which may have begun before its owner signed in. */
  _previous(record: CallRecord): unknown {
    const former = { ...record, line: record.formerLine ?? record.line, owner: null }
    return (this._latest.get(placeOf(record)) ?? this._latest.get(placeOf(former)))?.ending.result
  }

  /** Forgets those that are old and that none of the waiting calls needs, and gives their keys. */
  _expire(waiting: CallRecord[], now: number): string[] {
    const lines = new Set(waiting.flatMap((record) => [record.line, record.formerLine]))
    const ids = new Set(waiting.flatMap((record) => record.needs ?? []))
    const expired: string[] = []
    for (const [key, receipt] of this._byKey) {
      const age = now - receipt.ending.at
      const isLatest = this._latest.get(placeOf(receipt)) === receipt
      if (isLatest && (age < LINE_LIFE || lines.has(receipt.line))) continue
      if (receipt.creates && (age < ID_LIFE || ids.has(receipt.creates.id))) continue
      if (isLatest) this._latest.delete(placeOf(receipt))
      this._byKey.delete(key)
      expired.push(key)
    }
    return expired
  }

  _clear(): void {
    this._byKey.clear()
    this._latest.clear()
  }
}
