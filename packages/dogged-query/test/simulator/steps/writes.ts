import { type EffectName, effectsOf } from '../app/effects.js'
import { STRAY } from '../model/database.js'
import { OLD_CARD, resourceOf, type Target, temporaryId, type WriteInput } from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Tab } from '../tab.js'

function trigger(tab: Tab, effect: EffectName, fields: Omit<WriteInput, 'id'>, delay?: number) {
  const { setup, writes, subjects } = tab.sim
  if (fields.dog !== undefined && setup.records === 'none') return
  const node = tab.node(effect)
  const input = { id: writes.all.length + 1, ...fields }
  subjects.making(writes.create(tab, effect, input, delay || undefined))
  tab.promises.push([`${effect} ${input.id}`, node.trigger(input, delay ? { delay } : undefined)])
}

/** Where the server lists a write. With `maxPages`, the page that would list it may not be among those kept. */
function listings(tab: Tab, item: Target): string[] {
  const { queries, maxPages } = tab.sim.setup
  const listing: Target[] = ['list', item, 'ticker', 'news', ...(maxPages ? [] : ['feed' as const])]
  const targets = listing.filter((target) => queries.includes(target as never))
  return targets.map((target) => resourceOf(tab.state(), target))
}

/** The id of a card that the user can see in this tab, the newest first. */
function pickCard(tab: Tab, index: number): string {
  const { writes, logouts, owners } = tab.sim
  const isKnown = (write: Write) =>
    write.effect === 'create' &&
    !logouts.hasHappenedSince(write.made) &&
    owners.ownerOf(write) === tab.owner() &&
    (writes.isPending(tab, write) ||
      (write.calls.get(tab)?.outcome &&
        (write.isDiscarded || write.calls.get(tab).outcome !== 'drop') &&
        !(tab.left?.order > write.made.order)))
  const cards = [OLD_CARD, ...writes.all.filter(isKnown).map(({ card }) => card)].reverse()
  return cards[index % cards.length]
}

/** The calls that the tab's effects list in this field, oldest first. */
export const listed = (tab: Tab, field: 'parked' | 'calls') =>
  effectsOf(tab.sim.setup)
    .flatMap((name) => tab.state()[name]?.[field] ?? [])
    .sort((left, right) => left.input.id - right.input.id)

/** What an app does with its effects. */
export const WRITE_STEPS = {
  write: (tab: Tab, effect: EffectName, item: Target, delay?: number) =>
    trigger(tab, effect, { resources: listings(tab, item) }, delay),
  markDog: (tab: Tab, effect: EffectName, dog: number) => trigger(tab, effect, { resources: [], dog }),
  removeDog: (tab: Tab, effect: EffectName) =>
    trigger(tab, effect, { resources: [], dog: STRAY, removes: true }),
  createCard(tab: Tab, delay?: number) {
    const card = temporaryId(tab.sim.writes.all.length + 1)
    if (tab.sim.setup.cards) trigger(tab, 'create', { resources: listings(tab, 'item0'), card }, delay)
  },
  changeCard(tab: Tab, effect: EffectName, index: number, delay?: number) {
    if (!tab.sim.setup.cards) return
    trigger(tab, effect, { resources: listings(tab, 'item0'), card: pickCard(tab, index) }, delay)
  },
  openCard(tab: Tab, index: number) {
    if (tab.sim.setup.cards) tab.node('card').at(pickCard(tab, index)).watch()
  },
  cancelWrites(tab: Tab, effect: EffectName) {
    const node = tab.node(effect)
    tab.sim.kept.cancellingAll(tab, effect)
    node?.cancel()
  },
  /** Cancels one of the calls that the effects list. */
  undo(tab: Tab, index: number) {
    const calls = listed(tab, 'calls')
    const call = calls[index % calls.length]
    if (!call) return
    tab.sim.kept.cancelling(tab, tab.sim.writes.get(call.input.id))
    call.cancel()
  },
  retryWrites: (tab: Tab) => tab.node('enqueue').retryNow(),
  unpark(tab: Tab, method: 'retry' | 'discard', index = 0) {
    tab.node('enqueue')
    const all = listed(tab, 'parked')
    const parked = all[index % all.length]
    if (!parked) return
    if (method === 'discard') tab.sim.writes.get(parked.input.id).isDiscarded = true
    else tab.sim.callbacks.retrying()
    const promise = parked[method]()
    if (promise) tab.promises.push([`enqueue ${parked.input.id}`, promise])
  },
}
