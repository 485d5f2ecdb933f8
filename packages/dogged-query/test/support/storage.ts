import { sleep } from './clock'

type Method = 'entries' | 'get' | 'set' | 'del'

/** A storage of texts in a `Map`. Its entries come newest first, since a storage promises no order. */
export function createStorage(initial: Record<string, string> = {}, { latency = 0 } = {}) {
  const texts = new Map(Object.entries(initial))

  async function use<Result>(method: Method, key: string | undefined, act: () => Result) {
    storage.log.push(key === undefined ? method : `${method} ${key}`)
    if (storage.latency) await sleep(storage.latency)
    const error = storage.fault?.(method, key)
    if (error) throw error
    return act()
  }

  const storage = {
    texts,
    /** How long each use takes, in ms. It takes effect at the end. */
    latency,
    /** Each use so far, such as `set some/key`. */
    log: [] as string[],
    /** A use fails with whatever this gives. */
    fault: undefined as ((method: Method, key?: string) => unknown) | undefined,
    entries: () => use('entries', undefined, () => [...texts].reverse()),
    get: (key: string) => use('get', key, () => texts.get(key)),
    set: (key: string, text: string) => use('set', key, () => void texts.set(key, text)),
    del: (key: string) => use('del', key, () => void texts.delete(key)),
  }
  return storage
}

/** Stands in for `localStorage`. */
export function createLocalStorage(initial: Record<string, string> = {}) {
  const texts = new Map(Object.entries(initial))
  return {
    texts,
    getItem: (key: string) => texts.get(key) ?? null,
    setItem: (key: string, text: string) => void texts.set(key, `${text}`),
    removeItem: (key: string) => void texts.delete(key),
    clear: () => texts.clear(),
  }
}
