// Only compiled. Nothing is annotated but a key, an input or a record, which nothing else could tell.
import {
  batched,
  bindFields,
  type CallPromise,
  effect,
  fetchJson,
  field,
  fromStore,
  infiniteQuery,
  infiniteQueryFamily,
  markQueriesStale,
  poll,
  query,
  queryFamily,
  records,
  stream,
} from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import {
  useIsFetching,
  useIsMutating,
  useMutation,
  useQueries,
  useQuery,
  useSuspenseQueries,
  useSuspenseQuery,
} from 'dogged-query/react'
import { serverEvents } from 'dogged-query/sse'
import { syncTabs } from 'dogged-query/tabs'
import { preset } from 'dogged-query/testing'
import * as v from 'valibot'
import { z } from 'zod'
import { createStore } from 'zustand/vanilla'
import { dogRecords, dogs, owner, rename } from './dogs/data.js'
import { Dog, getOwners, type Owner, saveName, url } from './dogs/requests.js'
import { typeOf } from './exactly.js'
import { type App, api, useApp } from './store.js'

interface Page {
  dogs: Dog[]
  next: string | null
}

declare function getPage(cursor: string | null): Promise<Page>
declare function getNumberedPage(page: number): Promise<Dog[]>
declare function countdown(from: number): AsyncIterable<number>

const session = createStore(() => ({ userId: 7 }))
const state = useApp.getState()

// Values, keys and inputs

typeOf(dogs(state).value).is<Dog[] | undefined>()
typeOf(owner.at(1)(state).value).is<Owner | undefined>()
typeOf(owner(state).at(1).load()).is<Promise<Owner>>()
typeOf(rename(state).trigger({ id: 'a', name: 'Rex' })).is<CallPromise<Dog>>()
typeOf(dogRecords.at('a')(state).value).is<Dog | undefined>()
// @ts-expect-error The key is a number.
owner.at('one')
// @ts-expect-error A record's id is a string.
dogRecords.at(1)
// @ts-expect-error A selector needs the state.
dogs()
// @ts-expect-error Only a family or records have `at`.
dogs.at(1)
// @ts-expect-error The name is missing.
rename(state).trigger({ id: 'a' })
// @ts-expect-error A field is a node, not a plain value.
field('breed', 'collie')

// State and dependencies

export const summary = field(
  'summary',
  query({
    deps: (s) => [
      s.breed,
      3,
      dogs,
      owner.at(1),
      dogs(s),
      fromStore(session, (other) => other.userId),
      rename,
    ],
    fetch({ deps: [breed, size, list, boss, sameList, userId], state }) {
      typeOf(state).is<App>()
      typeOf(breed).is<string>()
      typeOf(size).is<3>()
      typeOf(list).is<Dog[]>()
      typeOf(boss).is<Owner>()
      typeOf(sameList).is<Dog[]>()
      typeOf(userId).is<number>()
      return { count: list.length }
    },
    enabled: (s) => s.breed !== '',
    connection: api,
    refetchInterval: (value) => (value?.count ? false : 1000),
  }),
)
typeOf(summary(state).value).is<{ count: number } | undefined>()

export const conditional = query({
  deps: (s) => [s.breed ? dogs : undefined, fromStore(useApp, dogs), { breed: s.breed }],
  fetch({ deps: [maybe, linked, filter] }) {
    typeOf(maybe).is<Dog[] | undefined>()
    typeOf(linked).is<Dog[]>()
    return filter.breed
  },
})

export const allOwners = query({
  deps: (s) => (dogs(s).value ?? []).map((dog) => owner.at(dog.ownerId)),
  fetch: ({ deps }) => deps.map((found) => found.email),
})
typeOf(allOwners.value).is<string[] | undefined>()

export const positional = query(
  ({ state }) => state.breed.length,
  (s) => [s.breed, dogs],
  { connection: api },
)
typeOf(positional.value).is<number | undefined>()

// @ts-expect-error The state has no such field.
query({ deps: (s) => [s.colour], fetch: () => 1 })
// @ts-expect-error There is one dependency.
query({ deps: (s) => [s.breed], fetch: ({ deps: [, second] }) => second })
// @ts-expect-error There are none.
query({ fetch: ({ deps: [first] }) => first })
// @ts-expect-error The initial value is not one that the fetcher gives.
query({ fetch: async () => 1, initialValue: 'none' })
// @ts-expect-error No such option.
query({ fetch: async () => 1, staleTiem: 1 })
// @ts-expect-error A query is not a connection.
query({ fetch: async () => 1, connection: dogs })

// Families and batches

export const litter = field(
  'litter',
  queryFamily({
    deps: (s) => [s.breed],
    fetch: (key: { year: number }, { deps: [breed], signal }) =>
      fetchJson(url(`/${breed.trim()}/${key.year}`), { signal, schema: Dog.array() }),
    holds: (list, { hold }) => hold(dogRecords, list),
  }),
)
typeOf(litter.at({ year: 2030 })(state).value).is<Dog[] | undefined>()
// @ts-expect-error The key has a year.
litter.at({})

export const breeder = field(
  'breeder',
  queryFamily({
    deps: (s) => [s.breed],
    fetch: batched((ids: number[], { state }) => getOwners(state.breed ? ids : []), {
      keyOf: (found) => found.id,
    }),
    staleTime: 1000,
  }),
)
typeOf(breeder.at(1)(state).value).is<Owner | undefined>()
// @ts-expect-error The key is a number.
breeder.at('one')
// @ts-expect-error An email is not one of the keys.
batched(getOwners, { keyOf: (found) => found.email })

// Pages and cursors

export const feed = field(
  'feed',
  infiniteQuery({
    deps: (s) => [s.breed],
    fetch({ cursor, deps: [breed] }) {
      typeOf(cursor).is<number>()
      typeOf(breed).is<string>()
      return getNumberedPage(cursor)
    },
    firstCursor: 0,
    nextCursor: (page, { cursor }) => (page.length ? cursor + 1 : null),
    holds: (pages, { hold }) => hold(dogRecords, pages.flat()),
  }),
)
typeOf(feed(state).loadNext()).is<Promise<Dog[][]>>()

export const fromNull = infiniteQuery({
  fetch: ({ cursor }) => getPage(cursor),
  firstCursor: null as string | null,
  nextCursor: (page) => page.next,
})
typeOf(fromNull.value).is<Page[] | undefined>()

export const comments = field(
  'comments',
  infiniteQueryFamily({
    fetch: (_id: number, { cursor }) => getPage(cursor.trim()),
    firstCursor: 'start',
    nextCursor: (page) => page.next,
  }),
)
typeOf(comments.at(1)(state).value).is<Page[] | undefined>()

export const replies = infiniteQueryFamily({
  fetch: (_id, { cursor }) => getPage(cursor.trim()),
  firstCursor: (id: number) => `${id.toFixed()}/0`,
  nextCursor: (page) => page.next,
})
typeOf(replies.at(1).value).is<Page[] | undefined>()

infiniteQuery({
  fetch: ({ cursor }) => getNumberedPage(cursor),
  firstCursor: 0,
  // @ts-expect-error The cursor is a number.
  nextCursor: (page) => page[0]?.id,
})

// Live values

export const visitors = poll({
  deps: (s) => [s.breed],
  fetch: ({ deps: [breed], signal }) => fetchJson(url(`/${breed.trim()}`), { signal, schema: z.number() }),
})
typeOf(visitors.value).is<number | undefined>()

export const quiet = poll({ fetch: async () => (Math.random() ? { seen: 1 } : undefined) })
typeOf(quiet.load()).is<Promise<{ seen: number }>>()

export const timer = stream({ deps: () => [dogs], fetch: ({ deps: [list] }) => countdown(list.length) })
typeOf(timer.value).is<number | undefined>()

export const events = stream({ fetch: ({ signal }) => serverEvents(url('/events'), { signal }) })
typeOf(events.value?.data).is<string | undefined>()

// Schemas

typeOf(fetchJson(url('/'), { schema: z.string().transform(Number) })).is<Promise<number>>()
typeOf(fetchJson(url('/'), { schema: v.array(v.boolean()) })).is<Promise<boolean[]>>()
typeOf(fetchJson(url('/'))).is<Promise<unknown>>()
// @ts-expect-error The schema says otherwise.
fetchJson<string>(url('/'), { schema: Dog })
// @ts-expect-error That is no schema.
fetchJson(url('/'), { schema: { parse: () => 1 } })

// Records

export const ownerRecords = field(
  'ownerRecords',
  records((found: Owner) => found.id, { version: (found) => found.email.length }),
)
typeOf(ownerRecords.at(1)(state).value).is<Owner | undefined>()
ownerRecords(state)
  .at(1)
  .update((found) => ({ ...found, email: found.email.trim() }))

query({
  fetch: async () => ({ best: null as Dog | null, names: [{ id: 'a', name: 'Rex' }], boss: {} as Owner }),
  holds(value, { hold, state }) {
    typeOf(state).is<App>()
    hold(dogRecords, value.best)
    hold(dogRecords, value.names)
    hold(dogRecords(state), value.names)
    hold(ownerRecords, value.boss)
    // @ts-expect-error An owner is not a dog.
    hold(dogRecords, value.boss)
    // @ts-expect-error Nor is the whole value.
    hold(dogRecords, value)
    // @ts-expect-error A query is not a kind of record.
    hold(dogs, value.names)
    // @ts-expect-error Nor is a family.
    hold(owner, value.boss)
  },
})

// Writes

export const outbox = createOutbox({ name: 'writes', owner: (s) => s.breed })

export const edit = field(
  'edit',
  effect(saveName, {
    outbox,
    connection: api,
    invalidates: (input, s) => [dogs, owner, owner.at(input.name.length), feed(s)],
    optimistic(input, { patch, remove, state }) {
      typeOf(input).is<{ id: string; name: string }>()
      typeOf(state).is<App>()
      patch(dogs, (list) => list.filter((dog) => dog.id !== input.id))
      patch(dogs(state), (list) => list.slice(1))
      patch(owner.at(1), (found) => ({ ...found, email: found.email.trim() }))
      patch(feed, (pages) => pages.map((page) => page.slice(1)))
      remove(dogRecords.at(input.id))
      // @ts-expect-error The name is a string.
      patch(dogRecords.at(input.id), (dog) => ({ ...dog, name: 7 }))
      // @ts-expect-error It must give a list.
      patch(dogs, (list) => list[0])
      patch(owner, (found, key) => {
        typeOf(key).is<number>()
        return { ...found, email: found.email.trim() }
      })
      // @ts-expect-error A patch of a family gives an entry's value.
      patch(owner, (found) => found.email)
      // @ts-expect-error Only a record can be removed.
      remove(dogs)
    },
    populate: (saved, _input, { patch }) => patch(dogs, (list) => [...list, saved]),
    onSettled(saved, error) {
      typeOf(saved).is<Dog | undefined>()
      typeOf(error).is<Error | undefined>()
    },
  }),
)
typeOf(edit(state).parked[0].input.name).is<string>()

export const upload = effect((file: Blob, { reportProgress, state }) => {
  reportProgress(file.size)
  return state.breed
})
typeOf(upload.value).is<string | undefined>()

// @ts-expect-error An effect cannot go stale.
effect(saveName, { invalidates: () => [rename] })

// A query may list an effect that patches it. TypeScript 5.4 needs the braces, or it sees a circle.
export const names = field('names', query({ deps: () => [addName], fetch: async () => ['Rex'] }))
export const addName = field(
  'addName',
  effect(async (name: string) => name.length, {
    optimistic(name, { patch }) {
      patch(names, (list) => [...list, name])
    },
  }),
)
typeOf(names(state).value).is<string[] | undefined>()

// Hooks

export function useEverything(id: number | undefined) {
  typeOf(useApp(api).isOnline).is<boolean>()
  typeOf(useApp((s) => dogs(s).value?.length)).is<number | undefined>()
  typeOf(useMutation(useApp, () => (id ? rename : edit)).value).is<Dog | undefined>()
  typeOf(useQuery(useApp, dogs).value).is<Dog[] | undefined>()
  typeOf(useQuery(useApp, dogs).isStale).is<boolean>()
  typeOf(useQuery(useApp, feed).hasNext).is<boolean>()
  typeOf(useQuery(useApp, (s) => owner(s).at(s.breed.length)).value).is<Owner | undefined>()
  typeOf(useQuery(useApp, (s) => id !== undefined && owner(s).at(id)).value).is<Owner | undefined>()
  typeOf(useQuery(useApp, () => id !== undefined && owner.at(id)).value).is<Owner | undefined>()
  typeOf(useSuspenseQuery(useApp, owner.at(1)).value).is<Owner>()
  typeOf(useSuspenseQuery(useApp, (s) => owner.at(s.breed.length)).value).is<Owner>()

  const count = useQuery(useApp, dogs, {
    select: (list) => list.length,
    placeholder: [],
    staleTime: 1000,
    refetchInterval: (list) => (list?.length ? false : 1000),
    refetchOnMount: 'always',
  })
  typeOf(count.value).is<number | undefined>()

  const [list, boss] = useQueries(useApp, () => [dogs, id !== undefined && owner.at(id)])
  typeOf(list.value).is<Dog[] | undefined>()
  typeOf(boss.value).is<Owner | undefined>()

  const emails = useQueries(useApp, () => [1, 2].map(owner.at), {
    combine: (found) => found.flatMap((one) => one.value?.email ?? []),
  })
  typeOf(emails).is<string[]>()

  const both = useSuspenseQueries(useApp, (s) => [dogs, owner(s).at(1)], {
    combine: ([all, found]) => ({ size: all.value.length, email: found.value.email }),
  })
  typeOf(both).is<{ size: number; email: string }>()

  const mutation = useMutation(useApp, rename, {
    onSuccess(saved, input) {
      typeOf(saved).is<Dog>()
      typeOf(input.name).is<string>()
    },
  })
  typeOf(mutation.progress).is<number | undefined>()
  typeOf(useIsFetching(useApp, ({ name }) => name.startsWith('dog')) + useIsMutating(useApp)).is<number>()

  // @ts-expect-error An effect is not a query.
  useQuery(useApp, rename)
  // @ts-expect-error Nor is a family.
  useQuery(useApp, owner)
  // @ts-expect-error Nor a record.
  useQuery(useApp, dogRecords.at('a'))
  // @ts-expect-error A query is not an effect.
  useMutation(useApp, dogs)
  // @ts-expect-error The input is a dog's id and name.
  mutation.trigger('Rex')
  // @ts-expect-error No such choice.
  useQuery(useApp, dogs, { refetchOnMount: 'never' })
  // @ts-expect-error A suspense hook cannot read nothing.
  useSuspenseQueries(useApp, () => [dogs, false])

  // A library that emits declarations must be able to name these.
  return { count, list, mutation, feed: useSuspenseQuery(useApp, feed) }
}

// The store's functions

bindFields(useApp, dogs, owner, edit, outbox)
markQueriesStale(useApp, { filter: ({ name }) => name === 'dogs', refetch: false })
syncTabs(useApp, { name: 'app', fields: [dogs] })
preset(dogs(state), { value: [] })
// @ts-expect-error That is not a list of dogs.
preset(dogs(state), { value: 7 })
// @ts-expect-error A plain selector is not a field.
bindFields(useApp, (s: App) => s.breed)
