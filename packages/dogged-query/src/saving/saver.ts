import { awaitOldForms, dropOldForms, OLD_FORMS, oldFormsOf } from '../persist/old-forms.js'
import { guarded } from '../platform/errors.js'
import { onFreezeAndThaw } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import { absorb, asStale } from '../query/carry.js'
import { NO_KEY } from '../query/dependency-reader.js'
import type { Entry } from '../query/entry.js'
import { decodePublicKey, type QueryFilter } from '../query/mark-stale.js'
import { isQueryNode } from '../query/query-node.js'
import type { Run } from '../query/run.js'
import { ADD, CHANGE, FORGET } from '../query/topics.js'
import { freezeServed } from '../ssr/served.js'
import type { Runtime } from '../store/runtime.js'
import { whenOwnerIsKnown } from '../store/session.js'
import { DISPOSE, LEAVE, LOGOUT, OWNER, RESET, TASK, UPDATE } from '../store/topics.js'
import { Archive, type Parcel, type Settings } from './archive.js'
import type { Address } from './item.js'
import { Unsaved } from './unsaved.js'
import { oldParcels } from './upgrade.js'
import { waitFor } from './wait-for.js'

/** How long changes are gathered before they are written, in ms. */
const SAVE_DELAY = 250

/** The longest that a request waits for the saved value that it builds on, in ms. */
const LONGEST_HOLD = 1000

const isCached = (entry: Entry): boolean => entry._node._cache._find(entry._key) === entry

/** Such a key of a family would be collected again, and then be read again at the next look, without end. */
const isOnlyLookedAt = ({ _handle: handle }: Entry): boolean => !!handle?._id && !handle._isNeeded

/** Carries one store's entries to an archive and back. It starts and ends no run. */
export class Saver {
  /** Resolves once what was stored at the start has been taken in. */
  readonly _restored: Promise<unknown>
  private readonly _runtime: Runtime
  private readonly _filter: QueryFilter | undefined
  private readonly _archive: Archive
  private readonly _unsaved = new Unsaved()
  /** New entries, which the storage may have a value for. */
  private readonly _wanted = new Set<Entry>()
  /** Each picks the entries of a `reset()` that are still to be deleted. */
  private readonly _forgotten = new Set<(address: Address) => boolean>()
  /** Counts the times that the store has been emptied, which outdates whatever is being read. */
  private _generation = 0
  private _cancelSave: (() => void) | undefined
  private _isStopped = false
  private readonly _stops: (() => void)[]

  constructor(runtime: Runtime, settings: Settings, filter: QueryFilter | undefined) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._filter = filter
    this._archive = new Archive(runtime, settings)
    awaitOldForms(runtime)
    const check = (): void => this._archive._checkForLogout()
    this._stops = [
      events._on(CHANGE, (entry) => this._noteChange(entry)),
      events._on(ADD, (entry) => this._want(entry)),
      events._on(TASK, (task, milestone) => {
        if (task._kind !== 'query') return
        if (milestone === 'create' && !task._hasValue()) this._want((task as Run)._handle._entry)
        if (milestone === 'start') this._holdForSavedValue(task as Run)
      }),
      events._on(FORGET, (node, id) => this._forget(node._name, id)),
      events._on(LEAVE, () => this._save()),
      events._on(RESET, () => {
        this._generation++
        this._unsaved._dropEntries()
      }),
      events._on(OWNER, () => this._restore()),
      events._on(OLD_FORMS, () => this._archive._inTurn(() => this._upgrade())),
      events._on(LOGOUT, (isOwn) => this._logOut(isOwn)),
      events._on(DISPOSE, () => this._stop()),
      runtime._page._listen((signal) => (signal === 'hidden' ? this._saveAtOnce() : check())),
      onFreezeAndThaw(() => this._saveAtOnce(), check),
    ]
    if (process.env.NODE_ENV !== 'production') {
      this._stops.push(events._on(UPDATE, (_written, source) => source === 'travel' && this._excuseThePast()))
    }
    this._restored = Promise.resolve(whenOwnerIsKnown(runtime)).then(() => this._restore())
  }

  /** Writes what is unsaved, and then leaves the store and the storage alone. */
  _stop(): void {
    if (this._isStopped) return
    this._isStopped = true
    for (const stop of this._stops) stop()
    this._save()
    // A logout voids what is still on its way to the storage.
    const stopListening = this._runtime._events._on(LOGOUT, () => this._unsaved._clear())
    this._archive._inTurn(async () => stopListening())
    this._archive._close()
  }

  private _entries(): Entry[] {
    return [...this._runtime._nodes.values()].filter(isQueryNode).flatMap((node) => [...node._cache._all()])
  }

  private _isChosen([, name, key]: Address): boolean {
    const { _filter: filter } = this
    return !filter || !!guarded(() => filter({ name, key: decodePublicKey(key) }))
  }

  /** An entry has none if it is nobody's, has no key, or is filtered out. */
  private readonly _addressOf = (entry: Entry): Address | undefined => {
    const { _owner: owner } = this._runtime._session
    if (owner === undefined || entry._key.startsWith(NO_KEY)) return
    const address: Address = [owner, entry._node._name, entry._key]
    return this._isChosen(address) ? address : undefined
  }

  private _noteChange(entry: Entry): void {
    // A write that ends late may still change an entry that has gone with its owner.
    if (!entry._hasRealValue() || !isCached(entry)) return
    this._unsaved._touch(entry)
    this._cancelSave ??= startTimer(() => this._save(), SAVE_DELAY)
  }

  private _pack(): void {
    this._cancelSave?.()
    this._cancelSave = undefined
    this._unsaved._pack(this._addressOf)
  }

  private _save(): void {
    this._pack()
    this._archive._inTurn(() => this._writeUnsaved())
  }

  private async _writeUnsaved(): Promise<void> {
    // What a `reset()` has dropped must not be merged with what came after it.
    if (this._forgotten.size) await this._sweep()
    const parcels = this._unsaved._list()
    const take = (parcel: Parcel): boolean => this._unsaved._take(parcel)
    try {
      if (parcels.length) await this._archive._merge(parcels, take)
    } finally {
      // A storage that keeps failing must not keep every value in memory.
      parcels.forEach(take)
    }
  }

  private _saveAtOnce(): void {
    this._pack()
    this._archive._writeAtOnce(this._unsaved._list().filter((parcel) => this._unsaved._take(parcel)))
  }

  private _isForgotten(address: Address): boolean {
    return [...this._forgotten].some((picks) => picks(address))
  }

  private async _sweep(): Promise<Parcel[]> {
    const forgotten = [...this._forgotten]
    const isFilteredOut = (address: Address): boolean =>
      address[0] === this._runtime._session._owner && !this._isChosen(address)
    const kept = await this._archive._sweep((address) => this._isForgotten(address) || isFilteredOut(address))
    for (const picks of forgotten) this._forgotten.delete(picks)
    return kept
  }

  /** Takes in all that is stored for the present owner, and saves what they have inherited. */
  private _restore(): Promise<unknown> {
    if (this._isStopped) return Promise.resolve()
    for (const entry of this._entries()) this._noteChange(entry)
    const generation = this._generation
    // Each has a turn of its own, so that one which fails does not take the next with it.
    this._archive._inTurn(() => this._writeUnsaved())
    this._archive._inTurn(async () => this._show(await this._sweep(), generation))
    return this._archive._inTurn(() => this._upgrade())
  }

  private _logOut(isOwn: boolean): void {
    this._unsaved._clear()
    if (isOwn) this._archive._erase()
    // The tab that logged out may not have this storage. And the next user may have saved there since.
    else this._runtime._scheduler._defer(() => this._restore())
  }

  private _forget(name: string, id = ''): void {
    const { _owner: present } = this._runtime._session
    const picks = ([owner, field, key]: Address): boolean =>
      owner === present && field === name && key.endsWith(id)
    this._pack()
    for (const parcel of this._unsaved._list()) if (picks(parcel._address)) this._unsaved._take(parcel)
    this._forgotten.add(picks)
    this._save()
  }

  private _want(entry: Entry): void {
    if (!this._wanted.size) this._archive._inTurn(() => this._readWanted())
    this._wanted.add(entry)
  }

  /**
   * A list of pages refreshes those that it has, and a poll or a stream goes on from its last value. Without the saved
   * one their reply would be a smaller value, and replace it. Any other request has no need to wait.
   */
  private _holdForSavedValue(run: Run): void {
    const { _loader: loader, _entry: entry } = run._handle
    const buildsOnValue = loader._wantsMore || run._policy._staysOpen
    if (!buildsOnValue || entry._hasRealValue()) return
    const reading = this._restored.then(() => this._archive._inTurn(async () => {}))
    run._wrapLoad((next) => waitFor(this._runtime, reading, LONGEST_HOLD).then(next))
  }

  /** Brings back what `gcTime` has dropped from memory, and what another tab has saved since the start. */
  private async _readWanted(): Promise<void> {
    const generation = this._generation
    const isEmpty = (entry: Entry): boolean => !entry._hasRealValue() && isCached(entry)
    const addresses = [...this._wanted]
      .filter((entry) => isEmpty(entry) && !isOnlyLookedAt(entry))
      .map(this._addressOf)
      .filter((address) => !!address)
    this._wanted.clear()
    if (!addresses.length) return
    // An entry may have been collected before its last value was written.
    this._pack()
    await this._archive._guard(this._writeUnsaved())
    const found = await this._archive._read(addresses)
    const parcels = addresses.flatMap((address, index) => {
      const carried = found[index]
      return carried ? { _address: address, _carried: carried } : []
    })
    await this._show(parcels, generation)
  }

  /** Gives the store those parcels that are its owner's, unless it has been emptied since `generation`. */
  private async _show(parcels: Parcel[], generation: number): Promise<void> {
    const { _runtime: runtime } = this
    // A saved value may or may not have the change of a stored call, so the outboxes are read first.
    await runtime._beforeWrite._wait()
    if (generation !== this._generation || this._isStopped) return
    for (const { _address: address, _carried: carried } of parcels) {
      const [owner, name, key] = address
      if (owner !== runtime._session._owner || this._isForgotten(address)) continue
      const node = runtime._nodes.get(name)
      const find = (): Entry | undefined => (node && isQueryNode(node) ? node._cache._find(key) : undefined)
      const wasEmpty = !find()?._hasRealValue()
      freezeServed(runtime)
      absorb(runtime, name, key, asStale(carried), 'storage')
      const entry = find()
      if (entry && wasEmpty) this._unsaved._excuse(entry)
    }
    runtime._flush()
  }

  /** Shows and stores what an earlier release left in `persist`'s item, and only then has it leave there. */
  private async _upgrade(): Promise<void> {
    const { _runtime: runtime } = this
    const { _owner: owner, _hasChanged: hasChanged } = runtime._session
    const forms = oldFormsOf(runtime)._byField
    if (!forms || owner === undefined || hasChanged) return
    const generation = this._generation
    const parcels = oldParcels(runtime, owner).filter(({ _address: address }) => this._isChosen(address))
    await this._show(parcels, generation)
    const { _resetAt: resetAt } = runtime
    await this._archive._merge(parcels, () => resetAt === runtime._resetAt)
    if (forms === oldFormsOf(runtime)._byField) dropOldForms(runtime)
  }

  /** Time travel only looks at the past, so nothing that it shows is saved, and nothing stored is laid over it. */
  private _excuseThePast(): void {
    for (const entry of this._entries()) {
      this._unsaved._excuse(entry)
      this._wanted.delete(entry)
    }
  }
}
