/** Stands between an entry's ledger and those who read it, for a feature that knows more of the value's parts. */
export interface Lens {
  /** The base's value, with what is known to have happened to its parts. */
  _value(): unknown
  /** What to show in place of `last`, given the base's value with the entry's patches. */
  _show(layered: unknown, last: unknown): unknown
  /** As a ledger's. */
  _owedSince(): number
}
