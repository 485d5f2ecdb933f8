import { connection, effect, infiniteQuery, poll, queries, query, queryFamily } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { createJSONStorage, persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'
import { FIRST_PAGE, LAST_PAGE, queryOf, resourceOf, type Value, type WriteInput } from './model/resources.js'
import type { Tab } from './tab.js'

/** The retries of each effect. Those of the outbox are its default. */
export const WRITE_RETRIES = { add: 0, addInTurn: 2, enqueue: 5 }

export type EffectName = keyof typeof WRITE_RETRIES

const withItem = (value: Value, id: number) => ({ ...value, items: [...value.items, -id] })

/** The store under test: one of each kind of node, written as an app would write it. */
export function createApp(tab: Tab) {
  const { setup, disk, writes } = tab.sim

  const write = (name: EffectName, options?: object) =>
    effect((input: WriteInput, context) => tab.write(name, input, context), {
      optimistic({ id, resources }, { state, patch }) {
        const targets = setup.queries.filter((target) => resources.includes(resourceOf(state, target)))
        for (const target of targets) {
          patch(queryOf(state, target), (value: Value | Value[]) =>
            Array.isArray(value)
              ? value.map((page) => (page.cursor === FIRST_PAGE ? withItem(page, id) : page))
              : withItem(value, id),
          )
        }
        writes.opened(
          tab,
          id,
          targets.map((target) => resourceOf(state, target)),
        )
      },
      invalidates: (_input, state) => (state.item ? [state.item] : []),
      onSuccess: (_result, { id }) => tab.settled(id),
      onError: (error, { id }) => tab.settled(id, error),
      ...options,
    })

  const afterWrites = (state) => [state.shelf, state.add, state.addInTurn, state.enqueue]

  const nodes = {
    // Declared before what it depends on, so that nothing rests on the order of the fields.
    digest: () =>
      query(
        (context) => tab.read('digest', context.deps[0].key + context.deps[2].key, context),
        (state) => [state.owner, state.summary, state.list],
      ),
    list: () =>
      query((context) => tab.read('list', context.deps[0], context), afterWrites, { lazy: !setup.eager }),
    owner: () =>
      query(
        (context) => tab.read('owner', context.deps[0], context),
        (state) => [state.user],
        { enabled: (state) => state.isEnabled, refetchInterval: setup.refetchInterval },
      ),
    summary: () =>
      query(
        (context) => tab.read('summary', context.deps[0].key, context),
        (state) => [state.owner],
      ),
    item: () =>
      queryFamily(
        (index: 0 | 1, context) => tab.read(`item${index}`, context.deps[0], context),
        (state) => [state.user],
      ),
    detail: () =>
      query(
        (context) => tab.read('detail', context.deps[0].key, context),
        (state) => [state.item.at(0)],
      ),
    feed: () =>
      infiniteQuery((context) => tab.read('feed', context.deps[0], context), afterWrites, {
        firstCursor: FIRST_PAGE,
        nextCursor: (_page, { cursor }) => (cursor < LAST_PAGE ? cursor + 1 : null),
        previousCursor: (_page, { cursor }) => (cursor > 0 ? cursor - 1 : null),
        maxPages: setup.maxPages ?? undefined,
      }),
    ticker: () =>
      poll(
        (context) => tab.read('ticker', context.deps[0], context),
        (state) => [state.user],
        { retry: 5 },
      ),
  }
  const fields = Object.keys(nodes).filter((name) => setup.queries.some((target) => target.startsWith(name)))

  const creator = () => ({
    shelf: 'a',
    user: 'x',
    isEnabled: true,
    api: connection({
      retryIntervals: setup.retryIntervals,
      maxRetries: setup.maxRetries ?? undefined,
      concurrency: setup.concurrency ?? undefined,
      heartbeat: setup.connection === 'heartbeat' ? ({ signal }) => tab.ask('heartbeat', signal) : undefined,
      authenticate: () => tab.ask('authenticate'),
    }),
    add: write('add'),
    addInTurn: write('addInTurn', { serial: true, retry: WRITE_RETRIES.addInTurn, timeout: 30_000 }),
    enqueue: write('enqueue', { outbox: createOutbox({ name: 'kennel', storage: disk.forOutbox(tab) }) }),
    ...Object.fromEntries(fields.map((name) => [name, nodes[name]()])),
  })

  const { retry, debounce, staleTime, gcTime } = setup
  const storage = createJSONStorage(() => disk.forPersist(tab))
  return createStore(
    queries(setup.persist === 'none' ? creator : persist(creator, { name: 'kennel', storage }), {
      retry,
      debounce,
      staleTime,
      gcTime,
      connection: setup.connection === 'none' ? undefined : (state) => state.api,
    }),
  )
}
