import { STRAY } from '../model/database.js'
import type { Call, Write } from '../model/ledger.js'
import { copiesIn, type Dog, partsOf, type Target, type Value } from '../model/resources.js'
import type { Request } from '../model/server.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

const FIELDS = ['marks', 'age', 'edition'] as const

/** All copies of a record agree, and a change to it shows exactly once on each. */
export class RecordCheck {
  /** The tabs whose stores have changed since they were last at rest. */
  changed = new Set<Tab>()
  /** For each tab, the dogs that it showed at its last rest. */
  private known = new Map<Tab, Set<number>>()
  /** The calls whose record was first learnt of while they were in doubt. */
  private doubtful = new Set<Call>()

  constructor(readonly sim: Simulation) {}

  observe(tab: Tab, target: Target, value?: Value | Value[]) {
    const { sim } = this
    if (sim.setup.records === 'none') return
    this.changed.add(tab)
    for (const write of sim.ledger.all) {
      if (write.dog === undefined) continue
      for (const part of partsOf(value)) {
        for (const copy of copiesIn(part))
          if (copy.id === write.dog) this.checkChange(tab, target, copy, write)
      }
    }
  }

  /** `reset()` may take the last value that holds a record, and an older copy may come before the next rest. */
  uncover(tab: Tab) {
    for (const { calls } of this.sim.ledger.all) if (calls.has(tab)) this.doubtful.add(calls.get(tab))
  }

  /** Looks at the copies under other keys too, where no change is laid over them. */
  checkAtRest(tab: Tab) {
    if (!this.changed.delete(tab)) return
    const { sim } = this
    sim.browser.current = tab.page
    const queries = sim.setup.queries.filter(tab.has).map(tab.query)
    const shown = queries.flatMap(({ value }) => copiesIn(value))
    const cached = queries.flatMap((query) => query.toJSON().entries.flatMap(({ value }) => copiesIn(value)))
    const ids = new Set(cached.map(({ id }) => id))
    const records = shown.map(({ id }) => tab.node('dogs').at(id).value ?? { id, marks: 'nothing' })
    this.checkAgreement(tab, [...shown, ...records])
    this.checkAgreement(tab, cached)
    this.known.set(tab, ids)
    // A record that no value holds is forgotten with its finished writes, and an older copy may come later.
    for (const { dog, calls } of sim.ledger.all)
      if (!ids.has(dog) && calls.has(tab)) this.doubtful.add(calls.get(tab))
  }

  /** A stream's item counts as new when it arrives, though it may have been on its way before the write. */
  private hasHeardEarlierItem = (tab: Tab, { applied }: Write) =>
    (this.sim.server.origins as Request[]).some(
      (item) =>
        item?.label?.startsWith('news') &&
        (item.tab === tab || this.sim.setup.shares || this.sim.setup.sync) &&
        item.made?.order < applied.order &&
        item.arrived?.ms >= applied.ms,
    )

  /** Of two synced tabs' changes to one field, either may be missing or show twice until the refetch. */
  private hasRival = ({ dog, maker }: Write) =>
    this.sim.setup.sync &&
    this.sim.ledger.all.some((other) => other.dog === dog && other.maker !== maker && other.applied)

  private checkAgreement(tab: Tab, copies: Dog[]) {
    const firsts = new Map<string, string>()
    for (const copy of copies) {
      for (const field of FIELDS.filter((name) => name in copy)) {
        const name = `${field} of dog ${copy.id}`
        if (!firsts.has(name)) firsts.set(name, `${copy[field]}`)
        if (firsts.get(name) === `${copy[field]}`) continue
        this.sim.violate(
          'records',
          `${tab.name} has [${firsts.get(name)}] and [${copy[field]}] for the ${name}`,
        )
      }
    }
  }

  private checkChange(tab: Tab, target: Target, copy: Dog, write: Write) {
    const { sim } = this
    const { id, removes } = write
    const call = write.calls.get(tab)
    const isPending = !!call && sim.ledger.isPending(tab, write)
    const what = `${tab.name}'s ${target} shows`
    if (copy.marks.includes(-id) && !isPending && !write.isAcknowledged) {
      sim.violate('once', `${what} write ${id} on dog ${copy.id}, though it has failed or gone`)
    }
    if (!call || sim.logouts.covers(tab, call.opened)) return
    // With no word of the record from before the write, nothing tells whether a copy has its change.
    if (call.isLate || write.maker !== tab || !this.known.get(tab)?.has(copy.id)) this.doubtful.add(call)
    const isDoubtful = this.doubtful.has(call) || this.hasRival(write) || write.isSetOver
    const mustShow =
      isPending || (call.outcome === 'success' && !isDoubtful && !this.hasHeardEarlierItem(tab, write))
    // A removed record is forgotten at once, and an older value may be on its way or waiting for its field.
    if (removes && (sim.setup.sync || sim.setup.late !== 'none') && !isPending) return
    if (removes) return mustShow && sim.violate('once', `${what} dog ${STRAY}, which write ${id} removes`)
    const times = copy.marks.filter((mark) => Math.abs(mark) === id).length
    if (times > 1 ? !isDoubtful : mustShow && !times) {
      sim.violate('once', `${what} write ${id} ${times} times on dog ${copy.id}: [${copy.marks}]`)
    }
  }
}
