import { infiniteQuery, poll, query, queryFamily, stream } from 'dogged-query'
import { acrossTabs } from 'dogged-query/tabs'
import { copiesIn, FIRST_PAGE, fieldOf, LAST_PAGE } from '../model/resources.js'
import type { Setup } from '../setup.js'
import type { Client } from './client.js'
import { effectsOf } from './effects.js'

/** Gives what stands for a field in a list of dependencies: its node, or its selector if it is bound late. */
export type Refer = (state, name: string) => ReturnType<typeof Object>

export const holdDogs = (refer: Refer, find: (value) => unknown) => (value, context) =>
  context.hold(refer(context.state, 'dogs'), find(value))

/** The queries of the main store, written as an app would write them. A server that only renders has no `client`. */
export function defineQueries(setup: Setup, refer: Refer, client?: Client) {
  const all = (state, ...names: string[]) => names.map((name) => refer(state, name))
  const effects = setup.afterWrites === 'populate' ? [] : effectsOf(setup)
  const afterWrites = (state) => [state.shelf, ...all(state, ...effects)]
  const byUser = (state) => [state.user]
  const holds = setup.records === 'none' ? undefined : holdDogs(refer, copiesIn)
  const live = (name: string) => ({ retry: 5, holds, share: setup.shares ? acrossTabs(name) : undefined })

  const definitions = {
    // Declared before what it depends on, so that nothing rests on the order of the fields.
    digest: () =>
      query(
        (context) => client.read('digest', context.deps[0].key + context.deps[2].key, context),
        (state) => all(state, 'owner', 'summary', 'list'),
      ),
    list: () =>
      query((context) => client.read('list', context.deps[0], context), afterWrites, {
        lazy: !setup.eager,
        holds,
      }),
    owner: () =>
      query((context) => client.read('owner', context.deps[0], context), byUser, {
        enabled: (state) => state.isEnabled,
        refetchInterval: setup.refetchInterval,
      }),
    summary: () =>
      query({
        deps: (state) => all(state, 'owner'),
        fetch: (context) => client.read('summary', context.deps[0].key, context),
      }),
    item: () =>
      queryFamily(
        setup.batchSize && client
          ? client.tab.sim.batches.fetcher
          : (index: 0 | 1, context) => client.read(`item${index}`, context.deps[0], context),
        byUser,
        { holds },
      ),
    detail: () =>
      query(
        (context) => client.read('detail', context.deps[0].key, context),
        (state) => [refer(state, 'item').at(0)],
      ),
    feed: () =>
      infiniteQuery((context) => client.read('feed', context.deps[0], context), afterWrites, {
        firstCursor: FIRST_PAGE,
        nextCursor: (_page, { cursor }) => (cursor < LAST_PAGE ? cursor + 1 : null),
        previousCursor: (_page, { cursor }) => (cursor > 0 ? cursor - 1 : null),
        maxPages: setup.maxPages ?? undefined,
        holds,
      }),
    ticker: () => poll((context) => client.read('ticker', context.deps[0], context), byUser, live('ticker')),
    news: () => stream((context) => client.openNews(context), byUser, live('news')),
  }
  const names = Object.keys(definitions).filter((name) =>
    setup.queries.some((target) => fieldOf(target) === name),
  )
  return Object.fromEntries(names.map((name) => [name, definitions[name]()]))
}
