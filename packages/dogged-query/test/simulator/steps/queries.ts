import { FIRST_PAGE, keyOf, partsOf, TARGETS, type Target, UPSTREAM } from '../model/resources.js'
import type { Tab } from '../tab.js'

const CHOICES = { shelf: 'abc', user: 'xyz' }

/** A step that calls the query's method of that name, which outdates its run. */
const outdating = (method: string) => (tab: Tab, target: Target) => {
  tab.runs.outdate(target, `${method}()`)
  const promise = tab.query(target)[method]()
  if (promise) tab.promises.push([`${target}.${method}()`, promise])
}

export function select(tab: Tab, field: 'shelf' | 'user', value: string) {
  const before = tab.state()
  for (const target of TARGETS) {
    if (keyOf(before, target) !== keyOf({ ...before, [field]: value }, target))
      tab.runs.outdate(target, 'a key change')
  }
  tab.stores.main.setState({ [field]: value })
}

/** What an app does with its queries. */
export const QUERY_STEPS = {
  watch(tab: Tab, target: Target) {
    tab.readers.get(target).push(tab.query(target).watch(() => tab.callBack('listener')))
  },
  unwatch: (tab: Tab, target: Target) => tab.readers.get(target).pop()?.(),
  trigger: outdating('trigger'),
  markStale(tab: Tab, target: Target) {
    if (!tab.runs.maySpare(target)) tab.runs.outdate(target, 'markStale()')
    tab.query(target).markStale()
  },
  cancel(tab: Tab, target: Target) {
    tab.cancelled.add(target)
    if (target === 'summary' && tab.has('digest')) tab.unhindered = tab.query('digest').__trigger
    outdating('cancel')(tab, target)
  },
  reset(tab: Tab, target: Target) {
    tab.sim.changes.uncover(tab, target)
    tab.sim.records.uncover(tab)
    tab.order.forget(target)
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
  /** Sets the server's value, less the writes that the tab does not know to have ended. */
  setValue(tab: Tab, target: Target, form: 'value' | 'updater') {
    const { ledger, server, database, clock } = tab.sim
    if (UPSTREAM[target] || ledger.isInDoubt(tab)) return
    for (const write of ledger.all)
      write.isSetOver ||= tab.sim.setup.sync && write.isAcknowledged && ledger.isPending(tab, write)
    const query = tab.query(target)
    const isUpdater = form === 'updater' || target === 'feed'
    const isPartial =
      isUpdater && partsOf(query.value).every(({ origin }) => server.origins[origin]?.isPartial)
    const { id } = server.note({ kind: 'setValue', tab, made: clock.moment(), isPartial } as const)
    const read = (cursor?: number) => ({
      ...database.read(target, keyOf(tab.state(), target), cursor, ledger.knownTo(tab)),
      ...(!tab.sim.isSteady(target) && { origin: id }),
    })
    const update = (pages) =>
      target === 'feed' ? (pages ?? [{ cursor: FIRST_PAGE }]).map(({ cursor }) => read(cursor)) : read()
    // A page that is being added goes on. An updater with nothing to build on only makes the query stale.
    const mayGoOn = query.isLoadingNext || query.isLoadingPrevious || (isUpdater && tab.runs.maySpare(target))
    if (!mayGoOn) tab.runs.outdate(target, 'setValue()')
    query.setValue(isUpdater ? update : read())
  },
  loadMore(tab: Tab, method: 'loadNext' | 'loadPrevious') {
    if (tab.sim.setup.queries.includes('feed'))
      tab.promises.push([`feed.${method}()`, tab.query('feed')[method]()])
  },
  select: (tab: Tab, field: 'shelf' | 'user', index: number) => select(tab, field, CHOICES[field][index]),
  toggleEnabled: (tab: Tab) => void tab.stores.main.setState(({ isEnabled }) => ({ isEnabled: !isEnabled })),
  probeNow: (tab: Tab) => tab.state().api.retryNow(),
  logout: (tab: Tab) => tab.sim.logouts.perform(tab),
}
