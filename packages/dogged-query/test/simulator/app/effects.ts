import { effect } from 'dogged-query'
import type { Outbox } from 'dogged-query/outbox'
import {
  type Dog,
  FIRST_PAGE,
  fieldOf,
  isItem,
  mapParts,
  resourceOf,
  type Target,
  type Value,
  type WriteInput,
} from '../model/resources.js'
import type { Tab } from '../tab.js'
import { holdDogs, type Refer } from './queries.js'

/** `enqueue` has an outbox, and `addInTurn` is `serial`. */
export const WRITE_RETRIES = { add: 0, addInTurn: 2, enqueue: 1 }

export type EffectName = keyof typeof WRITE_RETRIES

function withItem(part: Value, id: number): Value {
  // A stream's items are never held for a write, so only its updaters must look whether the change is there.
  const isThere = part.target === 'news' && part.items.includes(Math.abs(id))
  return isThere || (part.cursor ?? FIRST_PAGE) !== FIRST_PAGE
    ? part
    : { ...part, items: [...part.items, id] }
}

/** Three effects that do the same write. Each adds its id to some lists, or marks or removes a record. */
export function defineEffects(tab: Tab, refer: Refer, outbox: Outbox) {
  const { setup, ledger } = tab.sim
  const populates = setup.afterWrites !== 'invalidate'

  const patchLists = ({ resources }: WriteInput, id: number, { state, patch }): Target[] => {
    const targets = setup.queries.filter((target) => resources.includes(resourceOf(state, target)))
    for (const target of targets) {
      const node = refer(state, fieldOf(target))
      patch(isItem(target) ? node.at(+target.at(-1)) : node, (value) =>
        mapParts(value, (part) => withItem(part, id)),
      )
    }
    return targets
  }

  const write = (name: EffectName, options?: object) =>
    effect((input: WriteInput, context) => tab.client.write(name, input, context), {
      optimistic(input, context) {
        const { id, dog, removes } = input
        const record = dog !== undefined && refer(context.state, 'dogs').at(dog)
        if (removes) context.remove(record)
        else if (record) context.patch(record, (known: Dog) => ({ ...known, marks: [...known.marks, -id] }))
        const patched = patchLists(input, -id, context).map((target) => resourceOf(context.state, target))
        ledger.opened(tab, id, patched)
      },
      populate: populates
        ? (_result, input, context) => void patchLists(input, input.id, context)
        : undefined,
      holds: populates && setup.records !== 'none' ? holdDogs(refer, (result) => result.dog) : undefined,
      invalidates: (_input, state) =>
        setup.afterWrites !== 'populate' && setup.queries.includes('item0') ? [refer(state, 'item')] : [],
      onSuccess: (_result, { id }) => tab.settled(id, 'success'),
      onError: (error, { id }) => tab.settled(id, 'error', error),
      ...options,
    })

  return {
    add: write('add'),
    addInTurn: write('addInTurn', { serial: true, retry: WRITE_RETRIES.addInTurn, timeout: 30_000 }),
    enqueue: write('enqueue', { outbox, retry: WRITE_RETRIES.enqueue }),
  }
}
