import { isSent, type Write } from '../ledger/patch.js'
import type { Runtime } from '../store/runtime.js'
import type { Target } from './patch.js'

/**
 * One store's calls that will have a result to `populate` with. What that patches is not known until it comes, so the
 * result of a later call waits to become part of any value until the earlier ones have had their chance to go beneath.
 */
class ExpectedResults {
  /** Oldest first. */
  private readonly _writes = new Set<Write>()
  private _waiting = new Set<Target>()

  _expect(write: Write): void {
    this._writes.add(write)
  }

  /** Whether no earlier call is in flight. If one is, `target` is reviewed when one ends. */
  _isTurnOf(write: Write, target: Target): boolean {
    for (const other of this._writes) {
      if (other._order >= write._order) break
      if (!isSent(other)) continue
      this._waiting.add(target)
      return false
    }
    return true
  }

  _noteEnd(write: Write): void {
    if (!this._writes.delete(write)) return
    const { _waiting: waiting } = this
    this._waiting = new Set()
    for (const target of waiting) target._publish('confirm')
  }
}

export const expectedResultsOf = (runtime: Runtime): ExpectedResults =>
  runtime._feature('results', () => new ExpectedResults())
