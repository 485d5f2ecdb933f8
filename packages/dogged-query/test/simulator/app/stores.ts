import { bindFields, connection, field, fromStore, queries, query, records, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { syncTabs } from 'dogged-query/tabs'
import { createJSONStorage, persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'
import type { Dog } from '../model/resources.js'
import type { Tab } from '../tab.js'
import { defineEffects } from './effects.js'
import { defineQueries } from './queries.js'

/** The stores under test. `fields` has the selectors of the nodes that are bound on first use. */
export function createStores(tab: Tab) {
  const { client, sim } = tab
  const { setup, disk } = sim
  const fields = {}
  const refer = (state, name: string) => fields[name] ?? state[name]
  const owner = setup.owners ? (state) => state.user : undefined
  const outbox = createOutbox({ name: 'kennel', storage: disk.forOutbox(tab), owner })
  const version = setup.records === 'versioned' ? (dog: Dog) => dog.edition : undefined
  const nodes = {
    ...defineEffects(tab, refer, outbox),
    ...defineQueries(setup, refer, client),
    ...(setup.records !== 'none' && { dogs: records((dog: Dog) => dog.id, { version }) }),
  }
  for (const name of Object.keys(nodes).filter(tab.isLate)) {
    fields[name] = field(name, nodes[name])
    delete nodes[name]
  }

  const creator = () => ({
    shelf: 'a',
    user: 'x',
    isEnabled: true,
    tab: () => tab,
    api: connection({
      retryIntervals: setup.retryIntervals,
      maxRetries: setup.maxRetries ?? undefined,
      concurrency: setup.concurrency ?? undefined,
      heartbeat: setup.connection === 'heartbeat' ? ({ signal }) => client.beat(signal) : undefined,
      authenticate: () => client.authenticate(),
    }),
    ...nodes,
  })
  const { retry, debounce, gcTime } = setup
  const defaults = (connection: unknown) => ({
    ...{ retry, debounce, gcTime, staleTime: setup.staleTime ?? Infinity },
    connection: setup.connection === 'none' ? undefined : connection,
  })
  const storage = createJSONStorage(() => disk.forPersist(tab))
  const main = createStore(
    queries(
      setup.persist === 'none' ? creator : persist(creator, { name: 'kennel', storage }),
      defaults((state) => state.api),
    ),
  )
  if (tab.isLate('enqueue')) bindFields(main, outbox)

  const badge = () =>
    query(
      (context) => client.read('badge', context.deps[0], context),
      () => [
        fromStore(main, (state) => state.user),
        fromStore(main, fields.summary ?? ((state) => state.summary)),
      ],
    )
  const side =
    setup.queries.includes('badge') &&
    createStore(
      queries(
        () => ({ badge: badge() }),
        defaults(() => main.getState().api),
      ),
    )

  const onLogout = () => {
    sim.logouts.followed(tab)
    if (side) resetQueries(side)
  }
  if (setup.sync) syncTabs(main, { name: 'kennel', onLogout })
  return { main, side, fields }
}
