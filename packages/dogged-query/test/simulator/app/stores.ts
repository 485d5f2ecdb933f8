import {
  bindFields,
  connection,
  field,
  fromStore,
  queries,
  query,
  queryFamily,
  records,
  resetQueries,
} from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { saveQueries } from 'dogged-query/saving'
import { syncTabs } from 'dogged-query/tabs'
import { createJSONStorage, persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'
import { type Dog, NOBODY } from '../model/resources.js'
import type { Setup } from '../setup.js'
import type { Tab } from '../tab.js'
import { defineEffects } from './effects.js'
import { defineQueries } from './queries.js'

export const ownerFor = ({ owners }: Setup) =>
  owners ? ({ user }) => (user === NOBODY ? null : user) : () => 'everyone'

export const startSaving = (tab: Tab, store) =>
  saveQueries(store, { name: 'kennel', storage: tab.sim.disk.forSaving(tab) })

/** The stores under test. `fields` has the selectors of the nodes that are bound on first use. */
export function createStores(tab: Tab) {
  const { client, sim } = tab
  const { setup, disk } = sim
  const fields = {}
  const refer = (state, name: string) => fields[name] ?? state[name]
  const outbox = setup.outbox ? createOutbox({ name: 'kennel', storage: disk.forOutbox(tab) }) : undefined
  const version = setup.records === 'versioned' ? (dog: Dog) => dog.edition : undefined
  const nodes = {
    ...defineEffects(tab, refer, outbox),
    ...defineQueries(setup, refer, client),
    ...(setup.cards && { card: queryFamily((id: string) => client.readCard(id)) }),
    ...(setup.records !== 'none' && { dogs: records((dog: Dog) => dog.id, { version }) }),
  }
  for (const name of Object.keys(nodes).filter(tab.isLate)) {
    fields[name] = field(name, nodes[name])
    delete nodes[name]
  }

  const creator = () => ({
    shelf: 'a',
    user: setup.owners === 'late' ? NOBODY : 'x',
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
  const merge = (saved, present) => {
    tab.isHydrated = true
    return { ...present, ...saved }
  }
  const onLogout = () => {
    sim.log?.(`${tab.name} follows the logout`)
    tab.leave()
    if (side) resetQueries(side)
  }
  const main = createStore(
    queries(setup.persist === 'none' ? creator : persist(creator, { name: 'kennel', storage, merge }), {
      ...defaults((state) => state.api),
      owner: sim.hasOwner ? ownerFor(setup) : undefined,
      onLogout,
    }),
  )
  if (outbox && tab.isLate('enqueue')) bindFields(main, outbox)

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

  if (setup.sync) syncTabs(main, { name: 'kennel' })
  return { main, side, fields, saving: setup.persist === 'none' ? undefined : startSaving(tab, main) }
}
