import { STRAY } from '../model/database.js'
import { copiesIn, type Dog, partsOf, type Target, type Value } from '../model/resources.js'
import type { Request } from '../model/server.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import { timesIn } from './changes.js'

/** The fields that mean the same in every copy. */
const FIELDS = ['marks', 'age', 'edition'] as const

/** All copies of a record agree, and a change to it shows exactly once on each. */
export class RecordCheck {
  /** The tabs whose stores have changed since they were last at rest. */
  private changed = new Set<Tab>()

  constructor(readonly sim: Simulation) {}

  observe(tab: Tab, target: Target, value?: Value | Value[]) {
    const { sim } = this
    this.changed.add(tab)
    sim.shapes.observe(tab, target, value)
    for (const write of sim.writes.all) {
      if (write.dog === undefined) continue
      for (const part of partsOf(value)) {
        for (const copy of copiesIn(part)) if (copy.id === write.dog) this.checkChange(tab, part, copy, write)
      }
    }
  }

  /** A record that no value holds is forgotten, and its next copy is a first value again. */
  noteUpdate(tab: Tab) {
    const { writes, changes } = this.sim
    const dogs = new Set(writes.all.filter(({ calls }) => calls.get(tab)?.shownOn.size).map(({ dog }) => dog))
    for (const dog of dogs) {
      if (dog !== undefined && tab.has('dogs') && !tab.node('dogs').at(dog).value)
        changes.forget(tab, `dog ${dog}`)
    }
  }

  checkAtRest(tab: Tab) {
    if (!this.changed.delete(tab)) return
    const { sim } = this
    sim.browser.current = tab.page
    const targets = sim.setup.queries.filter(tab.has)
    for (const target of targets) {
      for (const copy of this.sharedCopiesIn(tab.query(target).value)) {
        const record = tab.node('dogs').at(copy.id).value ?? { id: copy.id }
        if (sim.setup.shapes) sim.shapes.checkCopy(tab, `dog ${copy.id}`, record)
        this.checkAgreement(tab, target, copy, record)
      }
    }
    // Without an owner, another key may be another user's, and its copies keep their own fields.
    if (!sim.hasOwner || sim.writes.all.some((write) => sim.writes.isPending(tab, write))) return
    for (const target of targets) {
      for (const { value } of tab.query(target).toJSON().entries) {
        for (const copy of this.sharedCopiesIn(value))
          this.checkAgreement(tab, undefined, copy, tab.node('dogs').at(copy.id).value ?? { id: copy.id })
      }
    }
  }

  /** The other queries keep their own copies against a stream's item that may have been on its way. */
  private sharedCopiesIn = (value?: Value | Value[]) =>
    partsOf(value).flatMap((part) =>
      part.target === 'news' &&
      this.sim.writes.all.some((write) => write.dog !== undefined && this.isLateItem(part.origin, write))
        ? []
        : copiesIn(part),
    )

  private isLateItem(id: number, { applied }: Write): boolean {
    const item = this.sim.server.origins[id] as Request
    return (
      !!item.label?.startsWith('news') && item.made?.order < applied?.order && item.arrived?.ms >= applied.ms
    )
  }

  /** A copy keeps a list of which the record's is only the start, and its query goes stale. No `target` if unseen. */
  private checkAgreement(tab: Tab, target: Target | undefined, copy: Dog, record: Dog) {
    for (const field of FIELDS) {
      if (!(field in copy) || `${copy[field]}` === `${record[field]}`) continue
      const isStart = field === 'marks' && this.isStartOf(tab, record.marks, copy.marks)
      if (isStart && !(target && tab.isIdle(target))) continue
      this.sim.violate(
        'records',
        `${tab.name}'s dog ${copy.id} has the ${field} [${record[field]}], and [${copy[field]}] in ${target ?? 'the cache'}`,
      )
    }
  }

  /** Pending changes lie over both lists. */
  private isStartOf(tab: Tab, start: number[] | undefined, marks: number[]): boolean {
    const { writes } = this.sim
    const isSettled = (mark: number) =>
      mark > 0 || !marks.includes(mark) || !writes.isPending(tab, writes.get(-mark))
    return !!start?.filter(isSettled).every((mark, index) => mark === marks[index])
  }

  /** Of two writes that overlap the later call shows, and its result may be from before the earlier one was applied. */
  private isBeneathResult({ id, dog, applied }: Write): boolean {
    const { setup, writes } = this.sim
    const isOver = (other: Write) =>
      other.dog === dog && other.acknowledged && !(applied?.order < other.applied.order)
    return setup.afterWrites !== 'invalidate' && writes.all.slice(id).some(isOver)
  }

  private checkChange(tab: Tab, part: Value, copy: Dog, write: Write) {
    const { sim } = this
    const { id, removes } = write
    const name = `dog ${copy.id}`
    const what = `${tab.name}'s ${name} in ${part.target}`
    const isOwed = sim.changes.checkIds('once', tab, what, copy.marks, write)
    const { shownOn } = sim.writes.callIn(tab, write)
    if (!isOwed) return shownOn.clear()
    if (copy.marks.includes(-id)) shownOn.add(name)
    if (timesIn(copy.marks, id) || sim.changes.isHiddenByLateNews(part, write)) return
    if (this.isBeneathResult(write)) return
    if (!shownOn.has(name) && !sim.changes.isSurelyLacking(tab, write)) return
    const detail = removes
      ? `shows, though write ${id} removes dog ${STRAY}`
      : `lacks write ${id}: [${copy.marks}]`
    sim.violate('once', `${what} ${detail}`)
  }
}
