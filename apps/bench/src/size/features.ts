import * as core from 'dogged-query'
import * as tabs from 'dogged-query/tabs'

/** A part of the library that an app pays for only if it imports it. */
export interface Feature {
  name: string
  from: string
  /** Matches the paths of its files. */
  files: RegExp
  /** Those of its files through which other code reaches it, and which may therefore be in a bundle without it. */
  seams?: RegExp
  /** The most that it may add: just over what it does. */
  limit: number
}

export const features: Feature[] = [
  {
    name: 'records',
    from: 'dogged-query',
    files: /\/records\//,
    seams: /\/(await-holds|notes|topics)\.js$/,
    limit: 10_850,
  },
  { name: 'batched', from: 'dogged-query', files: /\/batch\//, limit: 850 },
  {
    name: 'syncTabs',
    from: 'dogged-query/tabs',
    files: /\/tabs\/(sync-|take-turns)/,
    limit: 5150,
  },
]

/** An app with what the features build on. */
export const baseApp = `export { effect, fetchJson, queries, query, queryFamily } from 'dogged-query'
                        export { useQuery } from 'dogged-query/react'`

/** An app that imports everything else. */
export function appWithout(feature: Feature): string {
  const others = (entry: object): string[] => Object.keys(entry).filter((name) => name !== feature.name)
  return `export { ${others(core)} } from 'dogged-query'
          export { ${others(tabs)} } from 'dogged-query/tabs'
          export * from 'dogged-query/outbox'
          export * from 'dogged-query/saving'
          export * from 'dogged-query/react'
          export * from 'dogged-query/sse'`
}
