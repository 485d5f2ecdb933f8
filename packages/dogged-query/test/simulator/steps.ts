import { markQueriesStale, resetQueries } from 'dogged-query'
import type { EffectName } from './app.js'
import {
  FIRST_PAGE,
  isItem,
  keyOf,
  resourceOf,
  TARGETS,
  type Target,
  UPSTREAM,
  type Value,
} from './model/resources.js'
import type { Failure, Server } from './model/server.js'
import type { Step } from './scenario.js'
import type { Tab } from './tab.js'

const CHOICES = { shelf: 'abc', user: 'xyz' }

const pick = ({ sim: { server } }: Tab, index: number) => server.open[index % server.open.length]

/** The server's value, less the writes that the tab does not know to have succeeded. */
function knownValue(tab: Tab, target: Target, cursor?: number): Value {
  const value = tab.sim.server.read(target, keyOf(tab.store.getState(), target), cursor)
  return { ...value, items: value.items.filter((id) => !tab.sim.writes.isUnconfirmed(tab, id)) }
}

/** A step that calls the query's method of that name, which outdates its run. */
const outdating = (method: string) => (tab: Tab, target: Target) => {
  tab.runs.outdate(target, `${method}()`)
  const promise = tab.query(target)[method]()
  if (promise) tab.promises.push([`${target}.${method}()`, promise])
}

function logOut(tab: Tab) {
  const { sim } = tab
  const { requests } = sim.server
  sim.disk.isFull = false
  sim.writes.logout(tab)
  for (const target of TARGETS) tab.runs.outdate(target, 'resetQueries')
  resetQueries(tab.store)
  tab.loggedOutAt = Math.max(requests, tab.loggedOutAt)
  // Nothing overwrites the storage before it has been read.
  if (!tab.isHydrating()) tab.wipedAt = tab.loggedOutAt
}

/** What each step does. Every step is possible in every state, so any part of a sequence is a sequence too. */
const STEPS = {
  watch(tab: Tab, target: Target) {
    tab.readers.get(target).push(tab.query(target).watch(() => tab.callBack('listener')))
  },
  unwatch: (tab: Tab, target: Target) => tab.readers.get(target).pop()?.(),
  trigger: outdating('trigger'),
  markStale: outdating('markStale'),
  cancel(tab: Tab, target: Target) {
    tab.cancelled.add(target)
    outdating('cancel')(tab, target)
  },
  reset(tab: Tab, target: Target) {
    tab.sim.writes.forget(tab, target)
    outdating('reset')(tab, target)
  },
  load(tab: Tab, target: Target) {
    tab.loads ??= new AbortController()
    tab.promises.push([`${target}.load()`, tab.query(target).load({ signal: tab.loads.signal })])
  },
  abortLoads(tab: Tab) {
    const { loads } = tab
    tab.loads = undefined
    loads?.abort()
  },
  retryNow: (tab: Tab, target: Target) => tab.query(target).retryNow(),
  setValue(tab: Tab, target: Target) {
    if (UPSTREAM[target] || tab.sim.writes.isInDoubt(tab)) return
    const { isLoadingNext, isLoadingPrevious } = tab.query(target)
    if (!isLoadingNext && !isLoadingPrevious) tab.runs.outdate(target, 'setValue()')
    tab
      .query(target)
      .setValue((pages) =>
        target === 'feed'
          ? (pages ?? [{ cursor: FIRST_PAGE }]).map(({ cursor }) => knownValue(tab, target, cursor))
          : knownValue(tab, target),
      )
  },
  loadMore(tab: Tab, method: 'loadNext' | 'loadPrevious') {
    tab.promises.push([`feed.${method}()`, tab.query('feed')[method]()])
  },
  select(tab: Tab, field: 'shelf' | 'user', index: number) {
    const before = tab.store.getState()
    const update = { [field]: CHOICES[field][index] }
    for (const target of TARGETS) {
      if (keyOf(before, target) !== keyOf({ ...before, ...update }, target))
        tab.runs.outdate(target, 'a key change')
    }
    tab.store.setState(update)
  },
  toggleEnabled: (tab: Tab) => tab.store.setState(({ isEnabled }) => ({ isEnabled: !isEnabled })),
  write(tab: Tab, effect: EffectName, item: Target) {
    const { setup, writes } = tab.sim
    const state = tab.store.getState()
    // With `maxPages`, the page that lists the write may not be among those kept.
    const targets: Target[] = setup.maxPages ? ['list', item] : ['list', item, 'feed']
    const input = writes.create(
      tab,
      effect,
      targets.map((target) => resourceOf(state, target)),
    )
    tab.promises.push([`${effect} ${input.id}`, state[effect].trigger(input)])
  },
  /** Someone else changes the data. The poll finds out by itself; for the rest, the server sends word. */
  change({ sim }: Tab, target: Target) {
    sim.server.change(target)
    if (target === 'ticker') return
    for (const { store } of sim.tabs) store.getState()[isItem(target) ? 'item' : target].markStale()
  },
  probeNow: (tab: Tab) => tab.store.getState().api.retryNow(),

  reply: (tab: Tab, index: number) => pick(tab, index) && tab.sim.server.answer(pick(tab, index)),
  fail: (tab: Tab, index: number, failure: Failure) =>
    pick(tab, index) && tab.sim.server.answer(pick(tab, index), failure),
  /** The server does the work now, and its reply is on the way until a later step. */
  process: (tab: Tab, index: number) => pick(tab, index) && tab.sim.server.process(pick(tab, index)),
  replyAll({ sim: { server } }: Tab) {
    for (const request of [...server.open]) server.answer(request)
  },
  failAll({ sim: { server } }: Tab, failure: Failure) {
    for (const request of [...server.open]) server.answer(request, failure)
  },
  server: ({ sim }: Tab, mode: Server['mode']) => sim.server.setMode(mode),
  wait: ({ sim }: Tab, ms: number) => sim.wait(ms),

  toggleHidden: ({ sim: { browser } }: Tab) =>
    browser.setVisible(browser.document.visibilityState === 'hidden'),
  online: ({ sim }: Tab) => sim.browser.window.fire(),
  toggleStorageFull({ sim: { disk } }: Tab) {
    disk.isFull = !disk.isFull
  },
  async logout(tab: Tab) {
    const { sim } = tab
    const earlier = [...sim.writes.all]
    // A logout also takes what any tab queues before the storage has been emptied, so nothing is queued until then.
    if (sim.setup.webLocks) for (const { armed } of sim.tabs) armed.clear()
    logOut(tab)
    if (!sim.setup.webLocks) return
    do await sim.wait(sim.setup.storageLatency)
    while (sim.disk.operations && !sim.violation)
    for (const write of earlier) write.isPurged = write.effect === 'enqueue'
    // The other tab has lost its queued calls, some of which the server may have applied.
    for (const other of sim.tabs) if (other !== tab) markQueriesStale(other.store)
  },
  /** A logout that other steps may follow in the same tick. */
  resetQueries: (tab: Tab) => tab.sim.setup.webLocks || logOut(tab),
  async reload(tab: Tab, how: 'crash' | 'leave') {
    const { sim } = tab
    const watched = TARGETS.filter((target) => tab.readers.get(target).length)
    if (how === 'leave') sim.browser.setVisible(false)
    await sim.close(tab)
    sim.browser.setVisible(true)
    const reloaded = sim.open(tab.seat)
    // A second tab may have saved its own values since.
    if (!sim.setup.webLocks) reloaded.loggedOutAt = reloaded.wipedAt = tab.wipedAt
    for (const target of watched) STEPS.watch(reloaded, target)
  },
  /** Opens a second tab, or goes to the other one. Without Web Locks, tabs promise each other nothing. */
  switchTab({ sim }: Tab) {
    if (sim.tabs.length > 1) sim.tabs.reverse()
    else if (sim.setup.webLocks) STEPS.watch(sim.open(sim.opened), sim.setup.queries[0])
  },
  closeTab: (tab: Tab) => tab.sim.tabs.length > 1 && tab.sim.close(tab),

  /** Two steps in one tick, so many microtasks apart. */
  async race(tab: Tab, first: Step, gap: number, second: Step) {
    perform(tab, first)
    for (let left = gap; left > 0; left--) await undefined
    perform(tab, second)
  },
  /** Takes the step from inside the next callback of this kind. */
  inside(tab: Tab, kind: string, step: Step) {
    tab.armed.set(kind, () => perform(tab, step))
  },
}

export function perform(tab: Tab, [name, ...details]: Step): unknown {
  if (!Object.hasOwn(STEPS, name)) throw new Error(`There is no step called "${name}"`)
  if (name !== 'race') tab.sim.log?.(`> ${name} ${details.join(' ')}`)
  return STEPS[name](tab, ...details)
}
