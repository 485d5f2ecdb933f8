import { STRAY } from '../model/database.js'
import { copiesIn, type Dog, isLive, keyOf, partsOf, type Target, type Value } from '../model/resources.js'
import type { Origin, Request } from '../model/server.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import { timesIn } from './changes.js'

/** The fields that mean the same in every copy. */
const FIELDS = ['marks', 'age', 'edition'] as const

const overlap = (left: Write, right: Write) =>
  !(left.acknowledged?.order < right.made.order) && !(right.acknowledged?.order < left.made.order)

/** All copies of a record agree, and a change to it shows exactly once on each. */
export class RecordCheck {
  /** The tabs whose stores have changed since they were last at rest. */
  private changed = new Set<Tab>()
  /** The keys that each query has had, in any tab. */
  private keys = new Map<Target, Set<string>>()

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
    const { writes, changes, setup } = this.sim
    for (const target of this.sim.hasOwner ? [] : setup.queries)
      this.keys.set(target, (this.keys.get(target) ?? new Set<string>()).add(keyOf(tab.state(), target)))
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
        if (!this.mayBeAnothers()) this.checkAgreement(tab, target, copy, record)
      }
    }
    if (!sim.hasOwner || this.mayWait(tab)) return
    for (const target of targets) {
      for (const { value } of tab.query(target).toJSON().entries) {
        for (const copy of this.sharedCopiesIn(value))
          this.checkAgreement(tab, undefined, copy, tab.node('dogs').at(copy.id).value ?? { id: copy.id })
      }
    }
  }

  /** Without an owner, another key may be another user's, and its copies keep their own fields. */
  private mayBeAnothers = () => !this.sim.hasOwner && [...this.keys.values()].some((keys) => keys.size > 1)

  /** The other queries keep their own copies against a stream's item that may have been on its way. */
  private sharedCopiesIn = (value?: Value | Value[]) =>
    partsOf(value).flatMap((part) => (this.isLate(part) || this.mayLookLate(part) ? [] : copiesIn(part)))

  private isLate = ({ target, origin }: Value) =>
    target === 'news' &&
    this.sim.writes.all.some((write) => write.dog !== undefined && this.isLateItem(origin, write))

  /** Of two results that overlap the older may show, and an item that puts the newer back then undoes a write. */
  private mayLookLate(part: Value): boolean {
    const { setup, writes } = this.sim
    if (part.target !== 'news' || setup.afterWrites === 'invalidate') return false
    const done = writes.all.filter((write) => write.acknowledged && write.dog === copiesIn(part)[0]?.id)
    return done.some((write) => done.some((later) => later.id > write.id && overlap(write, later)))
  }

  private isLateItem(id: number, { applied }: Write): boolean {
    const item = this.sim.server.origins[id] as Request
    return (
      !!item.label?.startsWith('news') && item.made?.order < applied?.order && item.arrived?.ms >= applied.ms
    )
  }

  /** A copy keeps a list of which the record's may be a preview, and its query goes stale. No `target` if unseen. */
  private checkAgreement(tab: Tab, target: Target | undefined, copy: Dog, record: Dog) {
    for (const field of FIELDS) {
      if (!(field in copy) || `${copy[field]}` === `${record[field]}`) continue
      const mayBePreview = field === 'marks' && this.isShorter(tab, record.marks, copy.marks)
      if (mayBePreview && !(target && this.isSettled(tab, target))) continue
      this.sim.violate(
        'records',
        `${tab.name}'s dog ${copy.id} has the ${field} [${record[field]}], and [${copy[field]}] in ${target ?? 'the cache'}`,
      )
    }
  }

  /** Optimistic changes may lie over both lists, or only over the one that surely lacks them. */
  private isShorter(tab: Tab, marks: number[] = [], than: number[]): boolean {
    const { writes } = this.sim
    const isSent = (mark: number) => mark > 0
    const isSettled = (mark: number) => isSent(mark) || !writes.isPending(tab, writes.get(-mark))
    return [isSent, isSettled, Boolean].some(
      (counts) => marks.filter(counts).length < than.filter(counts).length,
    )
  }

  /** Of two writes that overlap, one shows on top. Its result, or its tab, may not have known of the other. */
  private isBeneathAnother(write: Write): boolean {
    const { setup, writes } = this.sim
    const isOver = (other: Write) => {
      if (other === write || other.dog !== write.dog || !other.acknowledged) return false
      const isResultEarlier =
        setup.afterWrites !== 'invalidate' && !(write.applied?.order < other.applied.order)
      const overlaps = overlap(write, other)
      const isOfAnotherTab = setup.sync && other.maker !== write.maker
      return other.id > write.id && (isResultEarlier || (isOfAnotherTab && overlaps))
    }
    return writes.all.some(isOver)
  }

  /** A copy may have its marks from another value or tab, or from an earlier item while the present one waits. */
  private isHiddenByOldNews(tab: Tab, part: Value, write: Write): boolean {
    const { server, opened, writes } = this.sim
    const { arrived } = server.origins[part.origin] ?? {}
    const isOverlapped = ({ dog, made, acknowledged }: Write) =>
      dog === write.dog && made.order < arrived?.order && !(acknowledged?.order < arrived.order)
    const hasWaited = this.mayWait(tab) || writes.all.some(isOverlapped)
    const isOld = (origin: Origin) =>
      server.isMisdated(origin)
        ? origin.made.order < write.applied?.order
        : this.isLateItem(origin.id, write) && (opened > 1 || hasWaited)
    return server.origins.slice(1).some(isOld)
  }

  /** Nothing is on its way that would set the copy right, or the record. */
  private isSettled(tab: Tab, target: Target): boolean {
    const isFetching = (other: Target) => !isLive(other) && tab.has(other) && tab.query(other).__trigger
    const isTold = this.sim.clock.elapsed > tab.wordDueAt
    return isTold && tab.isIdle(target) && !this.mayWait(tab) && !this.sim.setup.queries.some(isFetching)
  }

  /** A reading waits while a write that it overlaps is in flight. */
  private mayWait = (tab: Tab) => this.sim.writes.all.some((write) => this.sim.writes.isPending(tab, write))

  private checkChange(tab: Tab, part: Value, copy: Dog, write: Write) {
    const { sim } = this
    const { id, removes } = write
    const name = `dog ${copy.id}`
    const what = `${tab.name}'s ${name} in ${part.target}`
    const isOwed = sim.changes.checkIds('once', tab, what, copy.marks, write)
    const { shownOn } = sim.writes.callIn(tab, write)
    if (!isOwed) return shownOn.clear()
    // A copy that keeps a longer list of its own says nothing of the others, and is stale until it is read again.
    const known = () => tab.node('dogs').at(copy.id).value?.marks ?? []
    const origin = sim.server.origins[part.origin]
    const place = `${part.target}/${part.key} ${name}`
    if (!origin?.isPartial && copy.marks.includes(-id) && known().includes(-id)) shownOn.add(name).add(place)
    if (timesIn(copy.marks, id)) return
    if (this.isLate(part)) return timesIn(known(), id) || shownOn.clear()
    if (this.isBeneathAnother(write) || this.isHiddenByOldNews(tab, part, write)) return
    const keepsOwn = this.mayBeAnothers() || this.isShorter(tab, known(), copy.marks)
    if (!shownOn.has(keepsOwn ? place : name) && !sim.changes.isSurelyLacking(tab, write)) return
    if (keepsOwn && !sim.writes.isPending(tab, write) && timesIn(known(), id)) return shownOn.delete(place)
    const detail = removes
      ? `shows, though write ${id} removes dog ${STRAY}`
      : `lacks write ${id}: [${copy.marks}]`
    sim.violate('once', `${what} ${detail}`)
  }
}
