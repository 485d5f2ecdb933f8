import type { PersistOptions } from 'zustand/middleware'
import { warn } from '../platform/errors.js'
import { onVisibilityChange } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { AnyState } from './node.js'
import type { Task, World } from './world.js'

export interface PersistApi {
  getOptions(): Partial<PersistOptions<AnyState>>
  setOptions(options: Partial<PersistOptions<AnyState>>): void
}

const WRITE_GAP = 250
const LONGEST_HYDRATION = 10_000

/**
 * Left alone, `persist` writes on every update, even before it has read, and throws what storage throws.
 * This holds its writes until it has read and a value has changed, and turns failures into warnings.
 */
export function tamePersist(world: World, persist: PersistApi): void {
  const { storage, onRehydrateStorage } = persist.getOptions()
  if (!storage) return
  let unwritten: Parameters<typeof storage.setItem> | undefined
  let hasRead = false
  let nextWriteAt = 0
  let stops: Task[] = []
  let stopWaiting: Task | undefined

  const endRead = (): void => {
    stopWaiting?.()
    unwritten = stopWaiting = world._origin = world._hydration = undefined
    hasRead = true
  }

  const save = async (): Promise<void> => {
    for (const stop of stops.splice(0)) stop()
    if (!hasRead || !unwritten || !world._isUnsaved) return
    const [name, saved] = unwritten
    // Storage that is not JSON would not call `toJSON` by itself.
    const state = { ...saved.state }
    for (const node of world._nodes) {
      if (state[node._name] === node._read()) state[node._name] = node._read().toJSON()
    }
    world._isUnsaved = false
    try {
      await storage.setItem(name, { ...saved, state })
    } catch (error) {
      warn(`could not save "${name}"`, error)
    }
  }
  world._save = save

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
        if (!world._wasOwnUpdate) {
          world._isUnsaved = true
          return save()
        }
        if (world._isDisposed) return save()
        if (world._isUnsaved && !stops.length) {
          const saveBurst = (): void => {
            nextWriteAt = Date.now() + WRITE_GAP
            save()
          }
          stops = [
            startTimer(saveBurst, Math.min(nextWriteAt - Date.now(), WRITE_GAP)),
            onVisibilityChange(save),
          ]
        }
      },
    },
    onRehydrateStorage(state) {
      const afterwards = onRehydrateStorage?.(state)
      const earlier = stopWaiting
      world._origin = 'storage'
      world._logoutsAtRead = world._logouts
      hasRead = false
      world._hydration = new Promise((resolve) => {
        // Storage that never answers must not stop the queries.
        const cancel = startTimer(resolve, LONGEST_HYDRATION, true)
        stopWaiting = () => {
          earlier?.()
          cancel()
          resolve()
        }
      })
      return (hydrated, error) => {
        endRead()
        if (error) warn('could not read the saved state', error)
        // What was held back predates the read; an update of ours makes `persist` hand over the present.
        if (world._isUnsaved) world._touch('persist/save')
        // Zustand 4.5 hands over what it merged, where saved forms still stand in for the nodes.
        afterwards?.(hydrated && world._api.getState(), error)
      }
    },
  })
  world._cleanups.add(() => stopWaiting?.())
}
