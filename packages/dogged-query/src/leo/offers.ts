import type { Link } from './field.js'
import type { Reading } from './reading.js'

// What a hook's options bring to a query: a value to start from, a newer value, or a hydration to wait for.

/** For each query, the last timestamped value that it took: the timestamp, and the engine's time for it. */
const taken = /* @__PURE__ */ new WeakMap<Link, { _timestamp: number; _updatedAt: number | undefined }>()
/** By query and not by promise, so that a promise made anew by each render is waited for once. */
const hydrated = /* @__PURE__ */ new WeakSet<Link>()

/** The value, in a list, that the options offer and the query should take. */
export function offerOf({ _link: link, _options: options }: Reading): [unknown] | undefined {
  if (link._kind !== 'query') return
  const { updatedAt } = link._node()
  const { value, timestamp = 0, initialValue } = options
  const last = taken.get(link)
  // A value is taken once, or a server whose clock runs ahead would undo every later fetch.
  const isUnseen = !last || timestamp > last._timestamp
  const isNewer = updatedAt === undefined || updatedAt === last?._updatedAt || timestamp > updatedAt
  if (value !== undefined && isUnseen && isNewer) return [value]
  if (initialValue !== undefined && updatedAt === undefined) return [initialValue]
}

/** Whether the reading must neither load nor write yet, since a write would make `persist` overwrite its storage. */
export const awaitsHydration = ({ _link: link, _options: options }: Reading): boolean =>
  link._kind === 'query' && !!options.hydration && !hydrated.has(link)

/** Settles when `awaitsHydration` has become false. */
export function whenHydrated({ _link: link, _options: options }: Reading): Promise<void> {
  const note = (): void => void hydrated.add(link)
  return Promise.resolve(options.hydration).then(note, note)
}

/** Writes the offered value, if there is one. Not for use during render. */
export function takeOffer(reading: Reading): void {
  const { _link: link, _options: options } = reading
  const offer = offerOf(reading)
  if (!offer || link._kind !== 'query' || awaitsHydration(reading)) return
  link._setValue(offer[0])
  if (offer[0] === options.value) {
    taken.set(link, { _timestamp: options.timestamp ?? 0, _updatedAt: link._node().updatedAt })
  }
}
