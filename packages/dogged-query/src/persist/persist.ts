import { warn } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { freezeServed } from '../ssr/served.js'
import type { Setup } from '../store/middleware.js'
import { notOutermost } from '../store/misuse-checks.js'
import type { AnyState } from '../store/node.js'
import { isSavedForm, readSavedForm } from '../store/saved-form.js'
import { DISPOSE, RESET, UPDATE } from '../store/topics.js'
import { Unclaimed } from '../store/unclaimed.js'
import { Saver } from './saver.js'
import { fieldsWhere, type Options, type Stored } from './selection.js'
import { isPromise } from './write-what-fits.js'

interface PersistApi {
  getOptions(): Options
  setOptions(options: Partial<Options>): void
}

/** The least wait between two saves of the library's own, in ms. */
const WRITE_GAP = 250

/** `persist` announces itself just before it reads, which is the last moment to get ahead of it. */
export function awaitPersist(setup: Setup): void {
  const { _runtime: runtime } = setup
  Object.defineProperty(runtime._api, 'persist', {
    configurable: true,
    set(persist: PersistApi) {
      if (runtime._isCreated) throw notOutermost()
      Object.defineProperty(runtime._api, 'persist', { value: persist, enumerable: true, writable: true })
      setup._bindEarly(runtime._api.getInitialState())
      takeOver(setup, persist)
    },
  })
}

/**
 * Left alone, `persist` writes the whole state on every update, even before it has read, and throws what storage
 * throws. It goes on reading, and the writing is done here.
 */
function takeOver({ _runtime: runtime, _attribute: attribute }: Setup, persist: PersistApi): void {
  const { _events: events } = runtime
  const { setOptions } = persist
  let options = persist.getOptions()
  const saver = new Saver(runtime, () => options)
  const unclaimed = new Unclaimed(runtime)
  /** The fields that the app has set while it was unknown what is stored. */
  const setEarly = new Set<string>()
  const holds: (() => void)[] = []
  const waits: (() => void)[] = []
  let found: Stored
  let revised: AnyState | undefined
  let hasRead = false
  let isReadOutdated = false
  let nextWriteAt = 0
  let saving: Promise<void> | undefined

  const stopWaiting = (): void => {
    for (const stop of waits.splice(0)) stop()
  }
  const save = (justRead?: Stored): void => {
    stopWaiting()
    saving = saver._save(justRead)
  }
  const saveNow = (): void => save()

  /** A logout does not wait for the storage to be read, and nor do the fields that the app clears along with it. */
  const saveLogout = (): void => {
    if (!hasRead && !saver._hasRead) saver._startFrom(undefined, setEarly)
    saveNow()
  }

  const saveSoon = (): void => {
    if (!saver._hasEntryChanges() || waits.length) return
    if (runtime._isDisposed) return void saveNow()
    const saveBurst = (): void => {
      nextWriteAt = Date.now() + WRITE_GAP
      saveNow()
    }
    // A slow storage is read before each save, which is not worth beginning in the moment that a value comes.
    const delay = Math.max(Math.min(nextWriteAt - Date.now(), WRITE_GAP), +saver._isAsync)
    waits.push(startTimer(saveBurst, delay), runtime._page._listen(saveNow))
  }

  const endRead = (): void => {
    for (const release of holds.splice(0)) release()
    setEarly.clear()
    found = revised = undefined
    hasRead = true
  }

  const takeRead = (): void => {
    const isMigrated = !!revised && typeof found?.version === 'number' && found.version !== options.version
    saver._startFrom(found ?? null, setEarly, revised)
    if (isMigrated) saver._startAfresh()
    if (isMigrated || setEarly.size || saver._hasEntryChanges()) save(isReadOutdated ? undefined : found)
    endRead()
  }

  /** What was or will be read says nothing of what is stored now. */
  const dropRead = (): void => {
    saver._forget(setEarly)
    saveSoon()
    endRead()
  }

  /** Takes the saved forms of unbound fields out of what is about to become the state, and keeps them. */
  const setAside = (merged: AnyState, present: AnyState): AnyState => {
    const isUnbound = (value: unknown, name: string): boolean =>
      isSavedForm(value) && !(name in present) && !runtime._nodes.has(name)
    const before = found?.state ?? {}
    const after = fieldsWhere(merged, isUnbound)
    const isSameVersion = found?.version === options.version
    revised = {}
    for (const name of Object.keys({ ...fieldsWhere(before, isUnbound), ...after })) {
      if (after[name] !== before[name] || !isSameVersion) revised[name] = after[name]
      unclaimed._whenBound(name, '', (node) => node._restore?.(readSavedForm(after[name]) ?? [], 'storage'))
    }
    return fieldsWhere(merged, (_value, name) => !(name in after))
  }

  const merge: Options['merge'] = (saved, present) => {
    const loggedOutAt = found?.doggedQueryLogout
    if (saver._isUnseen(loggedOutAt)) {
      runtime._reset('tab', loggedOutAt)
      isReadOutdated = false
    }
    const isCurrent = (value: unknown, name: string): boolean => !isSavedForm(value) && !setEarly.has(name)
    const merged = options.merge?.(
      isReadOutdated && saved ? fieldsWhere(saved as AnyState, isCurrent) : saved,
      present,
    )
    const state = setAside(merged ?? present, present)
    freezeServed(runtime, present)
    attribute('storage')
    return state
  }

  const onRehydrateStorage: Options['onRehydrateStorage'] = (state) => {
    const afterwards = options.onRehydrateStorage?.(state)
    // What the app has set and the storage has yet to take stays unsaved through the read.
    if (hasRead) for (const name of saver._unsavedFields()) setEarly.add(name)
    hasRead = false
    isReadOutdated = saver._owesLogout()
    holds.push(runtime._beforeFetch._hold())
    return (hydrated, error) => {
      if (error) warn('could not read the saved state', error)
      if (error) dropRead()
      else takeRead()
      // Zustand 4.5 hands over what it merged, where saved forms still stand in for the nodes.
      afterwards?.(hydrated && runtime._api.getState(), error)
    }
  }

  const note = (stored: Stored): Stored => (found = stored)
  // A new one each time, which is how `persist` learns that a read of the old storage is void.
  const wrapStorage = (): Options['storage'] => ({
    getItem() {
      const stored = saver._readAfterSaving()
      return (isPromise(stored) ? stored.then(note) : note(stored)) as never
    },
    setItem: () => saving,
    removeItem(name) {
      stopWaiting()
      saver._noteCleared()
      // `persist` drops a read that is under way, and never reports its end.
      endRead()
      return options.storage?.removeItem(name)
    },
  })

  const hooks = { merge, onRehydrateStorage, partialize: () => ({}) }
  setOptions({ ...hooks, storage: wrapStorage() })
  persist.getOptions = () => options
  persist.setOptions = ({ storage = options.storage, ...given }) => {
    const isNewStorage = storage !== options.storage
    const hasMoved = isNewStorage || (given.name ?? options.name) !== options.name
    if (hasMoved && hasRead) saveNow()
    options = { ...options, ...given, storage }
    setOptions({ ...given, ...hooks, ...(isNewStorage && { storage: wrapStorage() }) })
    if (hasMoved && (hasRead || holds.length)) dropRead()
  }

  events._on(UPDATE, (written, source) => {
    if (source === 'storage') return
    if (!hasRead) {
      for (const name in written) setEarly.add(name)
      if (written && isReadOutdated) saveLogout()
    } else if (written && saver._hasPlainChanges()) saveNow()
    else saveSoon()
  })
  events._on(RESET, (cause) => {
    isReadOutdated = true
    runtime._scheduler._defer(() => {
      saver._noteLogout({ _at: runtime._resetAt, _isOwn: cause !== 'tab' })
      saveLogout()
    })
  })
  events._on(DISPOSE, async () => {
    if (!waits.length) return
    stopWaiting()
    // Disposing starts nothing in its own tick that would outlast it.
    if (saver._isAsync) await undefined
    saveNow()
  })
}
