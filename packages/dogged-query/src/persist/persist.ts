import type { PersistOptions } from 'zustand/middleware'
import { warn } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { REMOVE, WRITE } from '../query/topics.js'
import { freezeServed } from '../ssr/served.js'
import type { Setup } from '../store/middleware.js'
import { notOutermost } from '../store/misuse-checks.js'
import type { AnyState } from '../store/node.js'
import { readSavedForm } from '../store/saved-form.js'
import { DISPOSE, RESET, UPDATE } from '../store/topics.js'

interface PersistApi {
  getOptions(): Partial<PersistOptions<AnyState>>
  setOptions(options: Partial<PersistOptions<AnyState>>): void
}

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
      followPersist(setup, persist)
    },
  })
}

/**
 * Left alone, `persist` writes on every update, even before it has read, and throws what storage throws.
 * This holds its writes until it has read and a value has changed, and turns failures into warnings.
 */
function followPersist({ _runtime: runtime, _attribute }: Setup, persist: PersistApi): void {
  const { storage, merge, onRehydrateStorage } = persist.getOptions()
  if (!storage) return
  const { _events: events } = runtime
  let unwritten: Parameters<typeof storage.setItem> | undefined
  let hasRead = false
  let isUnsaved = false
  let wasOwnUpdate = false
  let wasResetDuringRead = false
  let nextWriteAt = 0
  const stops: (() => void)[] = []
  const holds: (() => void)[] = []

  const endRead = (): void => {
    for (const release of holds.splice(0)) release()
    unwritten = undefined
    hasRead = true
  }

  const save = async (): Promise<void> => {
    for (const stop of stops.splice(0)) stop()
    if (!hasRead || !unwritten || !isUnsaved) return
    const [name, saved] = unwritten
    // Storage that is not JSON would not call `toJSON` by itself.
    const state = { ...saved.state }
    for (const [field, node] of runtime._nodes)
      if (state[field] === node._read()) state[field] = node._read().toJSON()
    isUnsaved = false
    try {
      await storage.setItem(name, { ...saved, state })
    } catch (error) {
      warn(`could not save "${name}"`, error)
    }
  }

  const saveNow = (): void => {
    runtime._flush()
    save()
  }

  events._on(WRITE, (value, _entry, { _source: source }) => {
    isUnsaved ||= source !== 'storage' && source !== 'seed'
    return value
  })
  events._on(REMOVE, (entry) => {
    isUnsaved ||= entry._hasValue() && entry._source !== 'seed'
  })
  events._on(UPDATE, (written) => {
    wasOwnUpdate = !written
  })
  events._on(RESET, () => {
    wasResetDuringRead = isUnsaved = true
    saveNow()
  })
  events._on(DISPOSE, saveNow)

  persist.setOptions({
    storage: {
      getItem: (name) => storage.getItem(name),
      removeItem(name) {
        // `persist` drops a read that is under way, and never reports its end.
        endRead()
        return storage.removeItem(name)
      },
      setItem(...args) {
        unwritten = args
        isUnsaved ||= !wasOwnUpdate
        if (!wasOwnUpdate || runtime._isDisposed) return save()
        if (isUnsaved && !stops.length) {
          const saveBurst = (): void => {
            nextWriteAt = Date.now() + WRITE_GAP
            save()
          }
          stops.push(
            startTimer(saveBurst, Math.min(nextWriteAt - Date.now(), WRITE_GAP)),
            runtime._page._listen(save),
          )
        }
      },
    },
    merge(saved, state) {
      const fields = Object.entries(merge?.(saved, state) ?? state)
      freezeServed(runtime, state)
      _attribute('storage')
      return Object.fromEntries(
        wasResetDuringRead ? fields.filter(([, value]) => !readSavedForm(value)) : fields,
      )
    },
    onRehydrateStorage(state) {
      const afterwards = onRehydrateStorage?.(state)
      hasRead = wasResetDuringRead = false
      holds.push(runtime._beforeFetch._hold())
      return (hydrated, error) => {
        endRead()
        if (error) warn('could not read the saved state', error)
        // What was held back predates the read; an update of ours makes `persist` hand over the present.
        if (isUnsaved) runtime._scheduler._requestUpdate('persist/save')
        // Zustand 4.5 hands over what it merged, where saved forms still stand in for the nodes.
        afterwards?.(hydrated && runtime._api.getState(), error)
      }
    },
  })
}
