import type { FamilyNode } from '../query/family-node.js'
import { ID_SAVED, UNSAVED_KEY, WITH_SAVED_IDS } from '../query/ids.js'
import { Barrier } from '../store/barrier.js'
import { Emitter, type Topic } from '../store/emitter.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE, RESET } from '../store/topics.js'
import { mapParts } from './map-parts.js'

/** Why a call that creates something has not succeeded. */
export interface Failure {
  readonly _error: Error
  /** Set while the call is parked, and so may yet succeed. */
  _retry?(): void
}

/** What has become of the call that creates an id. It is pending while it has neither a saved id nor a failure. */
export interface Creation {
  readonly _savedId?: unknown
  readonly _failure?: Failure | undefined
  /** The server picks an id of its own, so this one is never to be sent. */
  readonly _isTemporary?: boolean | undefined
}

/** Hears that an id's creation has changed. If it has been cancelled, the calls that need it go too. */
type Watcher = (isCancelled?: boolean) => void

/** The segments of a path, and the names and values of its query. A text with a space in it is the user's own. */
const URL_PARTS = /[^/?&=#]+/g

const isOpen = ({ _savedId: savedId, _failure: failure }: Creation): boolean =>
  savedId === undefined && (!failure || !!failure._retry)

/** The ids that one store's calls create, whichever dispatcher has those calls. */
export class Creations {
  /** Shut while stored calls, which may create ids, have yet to be read. */
  readonly _beforeKnown: Barrier = new Barrier()
  private readonly _runtime: Runtime
  private readonly _byId = new Map<unknown, Creation>()
  private readonly _watchers = new Emitter()

  constructor(runtime: Runtime) {
    const { _events: events } = runtime
    this._runtime = runtime
    events._on(DISPOSE, () => this._beforeKnown._open())
    events._on(RESET, () => this._byId.clear())
    events._on(WITH_SAVED_IDS, (value) => this._withSavedIds(value))
    events._on(UNSAVED_KEY, (_wait, key) => this._beforeKnown._wait() ?? this._whenChanged(key))
  }

  _get(id: string): Creation | undefined {
    return this._byId.get(id)
  }

  _set(id: string, creation: Creation, isCancelled?: boolean): void {
    this._byId.set(id, creation)
    if ((creation._savedId ?? id) !== id) this._renameKeys(id, creation._savedId)
    this._watchers._emit(id as Topic<Watcher>, isCancelled)
  }

  /** Returns the function that stops it. */
  _watch(ids: string[], watcher: Watcher): () => void {
    const stops = ids.map((id) => this._watchers._on(id as Topic<Watcher>, watcher))
    return () => {
      for (const stop of stops) stop()
    }
  }

  /** The ids in `value` that the server does not know by that name. */
  _idsIn(value: unknown): string[] {
    const ids = new Set<string>()
    this._mapIds(value, (id, creation) => {
      if (isOpen(creation) || (creation._isTemporary && creation._savedId !== id)) ids.add(id)
      return id
    })
    return [...ids]
  }

  _withSavedIds(value: unknown): unknown {
    return this._mapIds(value, (id, creation) => creation._savedId ?? id)
  }

  private _renameKeys(id: string, savedId: unknown): void {
    const { _runtime: runtime } = this
    runtime._events._emit(ID_SAVED, id, savedId)
    for (const node of runtime._nodes.values()) (node as Partial<FamilyNode>)._useSavedId?.(id)
    runtime._scheduler._revisitAll()
  }

  private _mapIds(value: unknown, map: (id: string, creation: Creation) => unknown): unknown {
    if (!this._byId.size) return value
    const mapUrlPart = (part: string): string => {
      const creation = this._byId.get(part)
      const id = creation ? map(part, creation) : part
      return id === part ? part : encodeURIComponent(`${id}`)
    }
    return mapParts(value, (part) => {
      if (typeof part !== 'string') return part
      const creation = this._byId.get(part)
      if (creation) return map(part, creation)
      return part.includes('/') && !/\s/.test(part) ? part.replace(URL_PARTS, mapUrlPart) : part
    })
  }

  /** Gives a promise only if `key` holds an id that may yet be saved. */
  private _whenChanged(key: unknown): Promise<void> | undefined {
    const open = this._idsIn(key).filter((id) => isOpen(this._byId.get(id) as Creation))
    if (!open.length) return
    return new Promise((resolve) => {
      const stop = this._watch(open, () => resolve(stop()))
    })
  }
}

export const creationsOf = (runtime: Runtime): Creations =>
  runtime._feature('creations', () => new Creations(runtime))
