import {
  copiesIn,
  FIRST_PAGE,
  keyOf,
  NOBODY,
  partsOf,
  TARGETS,
  type Target,
  UPSTREAM,
  type Value,
} from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Tab } from '../tab.js'

const CHOICES = { shelf: ['a', 'b', 'c'], user: ['x', 'y', 'z', NOBODY] }

/** A step that calls the query's method of that name, which outdates its run. */
const outdating = (method: string) => (tab: Tab, target: Target) => {
  tab.runs.outdate(target, `${method}()`)
  const promise = tab.query(target)[method]()
  if (promise) tab.promises.push([`${target}.${method}()`, promise])
}

const idsIn = (parts: Value[]): number[] =>
  parts.flatMap((part) => [...part.items, ...copiesIn(part).flatMap(({ marks }) => marks)]).map(Math.abs)

/** The writes that the query's value has beneath its pending changes. */
function settledIds(tab: Tab, target: Target): number[] {
  const key = keyOf(tab.state(), target)
  const { entries } = tab.query(target).toJSON()
  return idsIn(entries.flatMap(({ value }) => partsOf(value)).filter((part) => part.key === key))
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
    tab.forget(`${target}/`)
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
  /** Sets the server's value. Of the pending writes it has those of the value that it replaces, as an app's must. */
  setValue(tab: Tab, target: Target, form: 'value' | 'updater') {
    const { writes, server, database, clock } = tab.sim
    const applied = database.applied as Write[]
    // The app cannot know of a write that only another tab, or only the storage, has yet to finish.
    const isForeign = (write: Write) =>
      (writes.isUnfinished(write) && !writes.isPending(tab, write)) ||
      (write.maker !== tab && writes.isHeldUp(write))
    if (UPSTREAM[target] || applied.some(isForeign)) return
    const query = tab.query(target)
    const settled = settledIds(tab, target)
    const isKnown = (write: Write) => !writes.isPending(tab, write) || settled.includes(write.id)
    const isUpdater = form === 'updater' || target === 'feed'
    const parts = partsOf(query.value)
    const isPartial =
      isUpdater && (!parts.length || parts.some(({ origin }) => server.origins[origin]?.isPartial))
    const origin = server.note({ kind: 'setValue', tab, made: clock.moment(), isPartial } as const)
    const read = (cursor?: number) =>
      tab.sim.valueFrom(origin, target, keyOf(tab.state(), target), cursor, applied.filter(isKnown))
    server.noteNews(origin)
    for (const write of applied) if (!write.hasOutbox && !isKnown(write)) write.overruledIn = tab
    const update = (pages) => {
      // A value that an updater has made of nothing has no saved form.
      settled.push(...idsIn(partsOf(pages)))
      return target === 'feed'
        ? (pages ?? [{ cursor: FIRST_PAGE }]).map(({ cursor }) => read(cursor))
        : read()
    }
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
