import { inspect } from 'node:util'
import { basisOf, keyOf, partsOf, TARGETS, type Target, UPSTREAM } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** The waits in ms after each of which recovery is looked for. Together they outlast every timeout and backoff. */
const PATIENCE = [500, 4000, 10_000, 30_000, 60_000, 200_000]

function isNeeded(tab: Tab, target: Target): boolean {
  if (tab.readers.get(target).length || (target === 'list' && tab.sim.setup.eager)) return true
  return TARGETS.some((other) => UPSTREAM[other]?.includes(target) && isNeeded(tab, other))
}

/** The app has told this query, or one that it depends on, not to load. */
const isHeldBack = (tab: Tab, target: Target): boolean =>
  tab.cancelled.has(target) ||
  (target === 'owner' && !tab.store.getState().isEnabled) ||
  !!UPSTREAM[target]?.some((upstream) => isHeldBack(tab, upstream))

/** How the query falls short of the server's value, if it does. */
function shortfall(tab: Tab, target: Target): string | undefined {
  const { status, value, error, isFetching } = tab.query(target)
  const upstream = UPSTREAM[target]?.map(tab.query) ?? []
  if (isFetching) return `is still ${status}`
  if (!isNeeded(tab, target) || isHeldBack(tab, target)) return
  if (status === 'error') {
    const isLeftBehind = tab.runs.errorOwners.get(error) !== target && upstream.every((query) => !query.error)
    return upstream.length && isLeftBehind ? 'keeps an upstream error that has gone' : undefined
  }
  if (upstream.some((query) => query.error)) return
  if (status !== 'success') return `is ${status}`
  for (const part of partsOf(value)) {
    const truth = tab.sim.server.read(target, keyOf(tab.store.getState(), target), part.cursor)
    if (part.version !== truth.version || `${part.items}` !== `${truth.items}`) {
      return `shows ${JSON.stringify(part)}, and the server has ${JSON.stringify(truth)}`
    }
    if (upstream.length && part.basis !== basisOf(upstream.map((query) => query.value ?? {}))) {
      return `rests on upstream values ${part.basis} that have been replaced`
    }
  }
}

/** Looks without attaching a handler, which would hide an unhandled rejection. */
const isPending = (promise: Promise<unknown>) => inspect(promise, { depth: 0 }).includes('<pending>')

function unsettled(tab: Tab): string | undefined {
  tab.promises = tab.promises.filter(([label, promise]) => {
    if (isPending(promise)) return true
    promise.catch((error) => {
      if (error?.name === 'AbortError' || tab.sim.isExpected(error)) return
      tab.sim.violate('errors', `the promise of ${label} rejected with ${inspect(error, { depth: 0 })}`)
    })
    return false
  })
  return tab.promises.length ? `the promise of ${tab.promises[0][0]} has not settled` : undefined
}

function unrecovered(sim: Simulation): [guarantee: string, detail: string] | undefined {
  for (const tab of sim.tabs) {
    for (const target of sim.setup.queries) {
      const detail = shortfall(tab, target)
      if (detail) return ['recovery', `${tab.name}'s ${target} ${detail}`]
    }
    const state = tab.store.getState()
    const busy = ['add', 'addInTurn', 'enqueue'].find((name) => state[name].isPending)
    const detail = busy ? `${tab.name}'s ${busy} is still pending` : unsettled(tab)
    if (detail) return ['recovery', detail]
  }
  const owed = sim.writes.unfinished()
  if (owed) return ['outbox', owed]
}

/** Ends the faults, and then only lets time pass. */
export async function checkRecovery(sim: Simulation) {
  sim.log?.('the faults stop')
  for (const tab of sim.tabs) tab.armed.clear()
  sim.disk.isFull = false
  sim.server.setMode('fast')
  if (sim.writes.awaitsPageLoad()) sim.open(sim.opened)
  for (const wait of PATIENCE) {
    // A connection that has reached `maxRetries` has given up, and by design needs the app's help.
    for (const tab of sim.tabs) if (tab.probes.status === 'stopped') tab.store.getState().api.retryNow()
    await sim.wait(wait)
    if (sim.violation || !unrecovered(sim)) return
  }
  sim.violate(...unrecovered(sim))
}

/** Called once a disposed tab has had its microtasks. Timers and listeners can be laid at its door only if it was the last. */
export function checkDisposed(tab: Tab) {
  const { sim } = tab
  const { document, window, channels } = sim.browser
  const detail = unsettled(tab)
  if (detail) sim.violate('cleanup', `${detail} after disposeQueries`)
  const left = {
    requests: sim.server.inFlight(tab).filter(({ kind }) => kind !== 'authenticate').length,
    ...(!sim.tabs.length && {
      timers: sim.clock.timers.filter((timer) => timer.isForeign).length,
      listeners: document.listeners.size + window.listeners.size,
      channels: channels.size,
    }),
  }
  for (const [what, count] of Object.entries(left)) {
    if (count) sim.violate('cleanup', `${what} left after disposeQueries: ${count}`)
  }
}
