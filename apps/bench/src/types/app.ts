export const fieldsPerFeature = 5

const store = `
import { queries } from 'dogged-query'
import { create } from 'zustand'

export interface App { town: string; limit: number }
export const useApp = create<App>()(queries(() => ({ town: 'Ayr', limit: 20 })))
export declare function get<Reply>(path: string, signal: AbortSignal): Promise<Reply>

declare module 'dogged-query' { interface Register { state: App } }
`

/** Records, a query, a family, pages and a write, and a hook that reads them. Each query depends on the feature before. */
function feature(index: number): string {
  const upstream = index
    ? `import { list as upstream } from './feature${index - 1}'`
    : `const upstream = [{ name: '' }]`
  return `
import { effect, field, infiniteQuery, query, queryFamily, records } from 'dogged-query'
import { useMutation, useQuery } from 'dogged-query/react'
import { get, useApp } from './store'
${upstream}

export interface Item { id: string; name: string; rank${index}: number }

const items = field('items${index}', records((item: Item) => item.id))
export const list = field('list${index}', query({
  deps: (s) => [s.town, s.limit, upstream],
  fetch: ({ deps: [town, limit, above], signal }) => get<Item[]>(town.trim() + limit.toFixed() + above[0]?.name, signal),
  holds: (found, { hold }) => hold(items, found),
}))
const detail = field('detail${index}', queryFamily({
  fetch: (id: string, { signal }) => get<Item>(id, signal),
  holds: (found, { hold }) => hold(items, found),
}))
const feed = field('feed${index}', infiniteQuery({
  firstCursor: 0,
  fetch: ({ cursor, signal }) => get<{ items: Item[]; next?: number }>(cursor.toFixed(), signal),
  nextCursor: (page) => page.next,
}))
const rename = field('rename${index}', effect((change: { id: string; name: string }, { signal }) => get<Item>(change.id, signal), {
  optimistic: ({ id, name }, { patch }) => patch(items.at(id), (item) => ({ ...item, name })),
  holds: (saved, { hold }) => hold(items, saved),
  invalidates: () => [feed],
}))

export function useFeature(id: string) {
  const { value: all } = useQuery(useApp, list)
  const { value: one } = useQuery(useApp, detail.at(id))
  const { value: pages } = useQuery(useApp, feed)
  const { trigger } = useMutation(useApp, rename)
  // @ts-expect-error A figure only counts if the types were really inferred.
  all?.[0]?.missing
  return () => trigger({ id, name: \`\${one?.rank${index}} \${pages?.[0]?.items[0]?.name}\` })
}
`
}

/** The source of an app with so many fields, by file name. */
export function generateApp(fields: number): Map<string, string> {
  const features = Array.from(
    { length: fields / fieldsPerFeature },
    (_, index) => [`feature${index}.ts`, feature(index)] as const,
  )
  return new Map([['store.ts', store], ...features])
}
