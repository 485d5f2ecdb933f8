/**
 * A missing `document` does not mark a server, since a browser's workers have none. Node 20 has no `navigator`,
 * and the other servers name themselves in it.
 */
export const isServer = (): boolean =>
  !globalThis.navigator || /^(Node\.js|Deno|Bun|Cloudflare)/.test(navigator.userAgent)

/** The Web Locks that this tab shares with others. A server's are shared between its users, and so are left alone. */
export const tabLocks = (): LockManager | undefined => (isServer() ? undefined : navigator.locks)

/** Gives nothing where there is no `localStorage`: a worker has none, and a page may be refused it. */
export function withLocalStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}
