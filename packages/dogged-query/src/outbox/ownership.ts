import { guarded } from '../platform/errors.js'
import type { AnyState } from '../store/node.js'
import { LEAVE, RESET, UPDATE } from '../store/topics.js'
import type { Parts } from './parts.js'

export type OwnerOf = (state: AnyState) => unknown

/** Keeps the backlog to the calls of whoever is signed in, by the outbox's own `owner` or else the store's. */
export class Ownership {
  private readonly _parts: Parts
  private readonly _ownerOf: OwnerOf | undefined
  private _hasHadOwner: boolean

  constructor(parts: Parts, ownerOf: OwnerOf | undefined) {
    const { _runtime: runtime } = parts
    const { _events: events, _session: session } = runtime
    this._parts = parts
    this._ownerOf = ownerOf
    this._hasHadOwner = !ownerOf && session._hasChanged
    events._on(UPDATE, () => this._follow() && runtime._flush())
    events._on(LEAVE, () => {
      // The store's first owner may leave before an update has told of them.
      if (!ownerOf) this._inherit(session._owner ?? null)
      this._leave()
    })
    events._on(RESET, () => this._leave())
  }

  /** Says whether the owner has changed. */
  _follow(): boolean {
    const { _backlog: backlog, _runtime: runtime } = this._parts
    const { _session: session } = runtime
    if (runtime._isDisposed) return false
    // Until the first owner is known, calls are made for nobody.
    const id =
      this._ownerOf && session._isKnown ? guarded(() => this._ownerOf?.(runtime._state())) : session._owner
    const owner = id === undefined || id === null ? null : `${id}`
    if (owner === backlog._owner) return false
    this._inherit(owner)
    backlog._setOwner(owner)
    this._parts._display._showOwner()
    this._parts._sender._resume()
    return true
  }

  /** A page's first owner inherits the calls that it made for nobody. */
  private _inherit(owner: string | null): void {
    const { _backlog: backlog, _peers: peers, _writer: writer } = this._parts
    if (owner === null || this._hasHadOwner) return
    this._hasHadOwner = true
    for (const stored of backlog._all()) {
      if (stored._record.maker !== peers._self) continue
      stored._amend({ owner })
      // It joins the line that its owner may have had already.
      const { line } = stored._record
      writer._rewrite(stored, { line: line && backlog._lineNameFor(stored), formerLine: line })
    }
  }

  /** The effects are about to abort the calls that they list, or have. The next update shows those of its owner. */
  private _leave(): void {
    this._parts._backlog._setOwner(undefined)
    this._parts._display._review()
  }
}
