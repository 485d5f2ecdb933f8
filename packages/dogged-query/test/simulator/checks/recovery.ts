import { effectsOf } from '../app/effects.js'
import { basisOf, contentOf, keyOf, NOBODY, partsOf, type Target, UPSTREAM } from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import { thaw } from '../steps/browser.js'
import { QUERY_STEPS, select } from '../steps/queries.js'
import { listed, WRITE_STEPS } from '../steps/writes.js'
import type { Tab } from '../tab.js'
import { unsettled } from './cleanup.js'

/** The waits in ms after each of which recovery is looked for. Together they outlast every timeout and backoff. */
const PATIENCE = [500, 4000, 10_000, 30_000, 60_000, 200_000, 200_000, 1000]

/** How long an outbox goes on trying a storage that has refused a call, in ms. */
const STORAGE_RETRIES = 2000

const hasFailedUpstream = (tab: Tab, target: Target): boolean =>
  !!UPSTREAM[target]?.some((above) => tab.query(above).error || hasFailedUpstream(tab, above))

/** How the query falls short of the server's value, if it does. */
function shortfall(tab: Tab, target: Target): string | undefined {
  if (!tab.has(target)) return
  const { status, value, isFetching } = tab.query(target)
  const upstream = UPSTREAM[target]?.map(tab.query) ?? []
  if (isFetching) return `is still ${status}`
  if (!tab.isNeeded(target) || tab.isHeldBack(target) || hasFailedUpstream(tab, target)) return
  if (status === 'error')
    return tab.runs.heirs.has(target) ? 'keeps an upstream error that has gone' : undefined
  if (status !== 'success') return `is ${status}`
  for (const part of partsOf(value)) {
    const truth = tab.sim.database.read(target, keyOf(tab.state(), target), part.cursor)
    if (contentOf(part) !== contentOf(truth)) {
      return `shows ${JSON.stringify(part)}, and the server has ${JSON.stringify(truth)}`
    }
    if (upstream.length && part.basis !== basisOf(upstream.map((query) => query.value ?? {}))) {
      return `rests on upstream values ${part.basis} that have been replaced`
    }
  }
}

function unrecovered(sim: Simulation, isFinal: boolean): [guarantee: string, detail: string] | undefined {
  if (sim.server.running.size) return ['recovery', 'the server is still at work']
  for (const tab of sim.awakeTabs()) {
    sim.browser.current = tab.page
    const busy = effectsOf(sim.setup).find((name) => tab.state()[name]?.isPending)
    if (busy) return ['recovery', `${tab.name}'s ${busy} is still pending`]
    for (const target of sim.setup.queries) {
      const detail = shortfall(tab, target)
      if (detail) return ['recovery', `${tab.name}'s ${target} ${detail}`]
    }
    // The promise of a call waits while that is another user's.
    const [waiting] = unsettled(tab).filter(
      (label) => isFinal || !sim.setup.owners || !/^(enqueue|create|edit|autosave)/.test(label),
    )
    if (waiting) return ['recovery', `the promise of ${waiting} has not settled`]
  }
  const debt = sim.kept.debt(isFinal)
  if (debt) return ['kept', debt]
  const untold = sim.callbacks.missing()
  if (untold) return ['callbacks', `write ${untold.id} succeeded, and ran no onSuccess`]
  const difference = sim.sync.difference()
  if (difference) return ['sync', difference]
}

function bindEffects(tab: Tab) {
  for (const name of effectsOf(tab.sim.setup)) tab.node(name)
}

/** What by design needs the app's help: a connection that has reached `maxRetries`, and a queue paused on a 401. */
function help(tab: Tab) {
  const { writes } = tab.sim
  const { api } = tab.state()
  if (api.status === 'stopped') api.retryNow()
  const hasPaused = writes.all.some((write) => write.hasOutbox && write.calls.get(tab)?.lastFailure === '401')
  const paused = hasPaused && writes.all.find((write) => write.hasOutbox && writes.isPending(tab, write))
  // A call waits for the earlier ones of its subject, and those for their effects to be bound.
  if (writes.all.some((write) => write.card && writes.isPending(tab, write))) bindEffects(tab)
  if (paused) tab.node(paused.effect).retryNow()
}

async function awaitRecovery(sim: Simulation, isFinal: boolean) {
  for (const wait of PATIENCE) {
    for (const tab of sim.awakeTabs()) await sim.enter(tab, () => help(tab))
    await sim.wait(wait)
    if (sim.violation || !unrecovered(sim, isFinal)) return
  }
  sim.violate(...unrecovered(sim, isFinal))
}

function readAll(tab: Tab) {
  bindEffects(tab)
  for (const target of tab.sim.setup.queries)
    if (!tab.readers.get(target).length) QUERY_STEPS.watch(tab, target)
}

/** The id that it needs will never come, or only to another owner. */
function isHopeless({ writes, disk, owners }: Simulation, write: Write): boolean {
  const creator = writes.creatorOf(write)
  if (!creator) return false
  const hasFailed = (!creator.acknowledged || creator.isDiscarded) && !disk.has(creator)
  return hasFailed || owners.ownerOf(creator) !== owners.ownerOf(write)
}

/** Has one tab send what is stored for each owner, parked or not. */
async function drainOutbox(sim: Simulation) {
  const owners = new Set([...sim.disk.calls.values()].map(({ owner }) => owner ?? NOBODY))
  for (const owner of owners) {
    if (!sim.setup.webLocks) await sim.close(sim.tabs[0])
    await sim.wait(1)
    const tab = sim.open(sim.opened)
    await sim.enter(tab, () => readAll(tab))
    await sim.wait(10 * sim.setup.storageLatency)
    if (sim.setup.owners) await sim.enter(tab, () => select(tab, 'user', owner))
    await awaitRecovery(sim, false)
    for (let left = sim.disk.calls.size; left > 0 && listed(tab, 'parked').length; left--) {
      const [first] = listed(tab, 'parked')
      await sim.enter(tab, () =>
        WRITE_STEPS.unpark(tab, isHopeless(sim, sim.writes.get(first.input.id)) ? 'discard' : 'retry'),
      )
      await awaitRecovery(sim, false)
    }
  }
}

/** A call that the storage has refused waits in its tab for its owner to come back. */
async function drainMemory(sim: Simulation) {
  for (const write of sim.setup.owners ? sim.writes.all : []) {
    const { maker, isUnstorable, acknowledged } = write
    if (!isUnstorable || acknowledged || maker.page.isClosed) continue
    await sim.enter(maker, () => select(maker, 'user', sim.owners.ownerOf(write)))
    await awaitRecovery(sim, false)
  }
}

/** Ends the faults, and lets only time pass. Then looks at what nobody needed: frozen tabs, kept calls, unread queries. */
export async function checkRecovery(sim: Simulation) {
  sim.log?.('the faults stop')
  for (const tab of sim.tabs) tab.armed.clear()
  sim.disk.isFull = sim.server.isExpired = false
  sim.server.setMode('fast')
  await awaitRecovery(sim, false)
  if (sim.violation) return
  sim.log?.('every tab wakes, and reads every query')
  for (const tab of sim.tabs) {
    await thaw(tab)
    await sim.enter(tab, () => readAll(tab))
  }
  if (sim.disk.hasRefused) await sim.wait(STORAGE_RETRIES)
  // A tab may have been frozen while it was storing a call.
  while (sim.disk.operations && !sim.violation) await sim.wait(sim.setup.storageLatency)
  if (sim.disk.calls.size) await awaitRecovery(sim, false)
  await drainMemory(sim)
  await drainOutbox(sim)
  await awaitRecovery(sim, true)
  sim.logouts.checkStorage()
}
