import { useEffect, useReducer, useSyncExternalStore } from 'react'
import type { Query as QueryNode } from '../index.js'
import { useQueries } from '../react/index.js'
import type { Binding } from './binding.js'
import type { Fields, Link } from './field.js'
import { sameItems } from './internals.js'
import { isLeased, leaseOn, noteSuspending, waitFor } from './leases.js'
import { awaitsHydration, offerOf, takeOffer, whenHydrated } from './offers.js'
import { isQuery, type QueryValue } from './query.js'
import type { Reading } from './reading.js'

type NodeState = Pick<QueryNode<Fields, unknown>, 'value' | 'error' | 'isFetching' | 'updatedAt'>
type Outcome = QueryValue<unknown>

const ready = (value: unknown): Outcome => ({ value, isLoading: false, error: undefined })
const loading = (): Outcome => ({ value: undefined, isLoading: true, error: undefined })

/** The snapshots whose change means another render. */
const snapshotsOf = (readings: Reading[]): unknown[] =>
  readings.flatMap((reading) => reading._followed.map((link) => link._shown))

/** `views` are the engine's hook's, which say `isFetching` of a query that is about to load. */
function outcomeOf(reading: Reading, views: Map<Link, NodeState>): Outcome {
  const { _link: link, _followed: followed } = reading
  if (link._kind === 'effect') return { ...ready(link._shown.trigger), isLoading: link._shown.isLoading }
  const offer = offerOf(reading)
  if (offer) return ready(offer[0])
  // While React hydrates, a view stays as the server had it, and would never show what a lease has loaded.
  const viewOf = (query: typeof link): NodeState => (!isLeased(link) && views.get(query)) || query._node()
  const { value, error, updatedAt } = viewOf(link)
  const isBusy = followed.some((one) =>
    one._kind === 'query' ? viewOf(one).isFetching : one._shown.isLoading,
  )
  return { value, isLoading: isBusy || (updatedAt === undefined && error === undefined), error }
}

/** What the server's HTML shows: the store as it was made, before `persist` or a load changed it. */
function servedOutcome(reading: Reading, initial: Fields, suspends: boolean): Outcome | undefined {
  const field = initial[reading._link._key]
  if (!isQuery(field) || offerOf(reading)) return
  if (field.__isInitialized) return ready(field.value)
  const { value = reading._options.initialValue } = reading._options
  if (value !== undefined) return ready(value)
  return suspends ? undefined : loading()
}

/** Starts what a suspended component needs, and settles when it is worth rendering again. */
async function nextChange(binding: Binding, readings: Reading[], read: () => Reading[]): Promise<void> {
  // Always at least a microtask, since the store must not be written during render.
  await Promise.all(readings.filter(awaitsHydration).map(whenHydrated))
  const links = readings.map((reading) => reading._link)
  for (const reading of readings) takeOffer(reading)
  const wait = waitFor(binding, links)
  const seen = snapshotsOf(readings)
  const hasChanged = (): boolean => {
    try {
      return !sameItems(snapshotsOf(read()), seen)
    } catch {
      // The next render throws this where a boundary can catch it.
      return true
    }
  }
  wait._atEnd(binding._store.subscribe(() => hasChanged() && wait._wake()))
  if (!readings.some((reading) => outcomeOf(reading, new Map()).isLoading) || hasChanged()) wait._wake()
  await wait._promise
}

/** Reads the fields that `read` picks, and is the reader of their queries while the component is mounted. */
export function useReadings(binding: Binding, read: () => Reading[], suspends: boolean): unknown[] {
  const { _store: store, _engine: engine } = binding
  const readings = read()
  let snapshots = snapshotsOf(readings)
  const served: unknown[] = snapshots
  const readSnapshots = (): unknown[] => {
    const next = snapshotsOf(read())
    if (!sameItems(next, snapshots)) snapshots = next
    return snapshots
  }
  useSyncExternalStore(store.subscribe, readSnapshots, () => served)
  const initial = useSyncExternalStore(
    store.subscribe,
    () => undefined,
    () => store.getInitialState(),
  )

  const queries = readings
    .flatMap((reading) => (awaitsHydration(reading) ? [] : reading._followed))
    .filter((link) => link._kind === 'query')
  const results = useQueries(engine, (state) =>
    queries.map((link) => state[link._key] as QueryNode<Fields, unknown>),
  )
  const views = new Map(queries.map((link, index) => [link, results[index] as NodeState]))

  const [, renderAgain] = useReducer((count: number) => count + 1, 0)
  const waiting = readings.filter(awaitsHydration)
  // After the engine's hook has made the component a reader, and in the same tick, so an offer saves the request.
  useEffect(() => {
    for (const reading of readings) {
      takeOffer(reading)
      if (suspends) leaseOn(reading._link)?._noteCommit()
    }
    let isCurrent = true
    for (const reading of waiting) whenHydrated(reading).then(() => isCurrent && renderAgain())
    return () => {
      isCurrent = false
    }
  })

  const outcomes = readings.map(
    (reading) => (initial && servedOutcome(reading, initial, suspends)) ?? outcomeOf(reading, views),
  )
  if (!suspends) {
    return outcomes.map((outcome, index) =>
      readings[index]?._link._kind === 'query' ? outcome : outcome.value,
    )
  }
  const leases = readings.map((reading) => leaseOn(reading._link))
  for (const lease of leases) lease?._noteRender()
  const failed = outcomes.findIndex(({ error, isLoading }) => error !== undefined && !isLoading)
  if (failed >= 0) {
    leases[failed]?._noteThrow()
    throw outcomes[failed]?.error
  }
  if (outcomes.some(({ isLoading }) => isLoading)) {
    noteSuspending(binding)
    throw nextChange(binding, readings, read)
  }
  return outcomes.map(({ value }) => value)
}
