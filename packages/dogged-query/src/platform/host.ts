/**
 * A missing `document` does not mark a server, since a browser's workers have none. Node 20 has no `navigator`,
 * and the other servers name themselves in it.
 */
export const isServer = (): boolean =>
  !globalThis.navigator || /^(Node\.js|Deno|Bun|Cloudflare)/.test(navigator.userAgent)
