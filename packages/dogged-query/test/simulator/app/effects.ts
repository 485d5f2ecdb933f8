import { effect } from 'dogged-query'
import type { Outbox } from 'dogged-query/outbox'
import {
  type Dog,
  FIRST_PAGE,
  fieldOf,
  isItem,
  mapParts,
  type Target,
  type Value,
  type WriteInput,
} from '../model/resources.js'
import type { Setup } from '../setup.js'
import type { Tab } from '../tab.js'
import { holdDogs, type Refer } from './queries.js'

interface Traits {
  retry: number
  /** It has the outbox, if there is one. */
  isStored?: boolean
  hasSubject?: boolean
  /** In ms. */
  delay?: number
}

export type EffectName = 'add' | 'addInTurn' | 'enqueue' | 'create' | 'edit' | 'autosave'

export const EFFECTS: Record<EffectName, Traits> = {
  add: { retry: 0 },
  addInTurn: { retry: 2 },
  enqueue: { retry: 1, isStored: true },
  create: { retry: 1, isStored: true },
  edit: { retry: 1, isStored: true, hasSubject: true },
  autosave: { retry: 1, isStored: true, hasSubject: true, delay: 500 },
}

export const effectsOf = ({ cards }: Setup) => Object.keys(EFFECTS).slice(0, cards ? 6 : 3) as EffectName[]

/** Effects that all do the same write. Each adds its id to some lists, or marks or removes a record. */
export function defineEffects(tab: Tab, refer: Refer, outbox?: Outbox) {
  const { setup, callbacks } = tab.sim
  const populates = setup.afterWrites !== 'invalidate'

  /** Only a `repeatable` updater, or a stream's, must look whether its change is there already. */
  const withId = (ids: number[], id: number, isRepeatable: boolean = setup.repeatable) =>
    isRepeatable && ids.some((other) => Math.abs(other) === Math.abs(id)) ? ids : [...ids, id]

  const addItem = (id: number) => (value: Value | Value[]) =>
    mapParts(value, (part) =>
      (part.cursor ?? FIRST_PAGE) === FIRST_PAGE
        ? { ...part, items: withId(part.items, id, part.target === 'news' || undefined) }
        : part,
    )

  /** It does not look at the keys: the library must keep the change under those that the call began with. */
  function patchLists({ resources }: WriteInput, id: number, { state, patch }) {
    for (const resource of resources) {
      const target = resource.split('/')[0] as Target
      const node = refer(state, fieldOf(target))
      const index = +target.at(-1)
      if (!isItem(target)) patch(node, addItem(id))
      else if (!setup.patchesFamily) patch(node.at(index), addItem(id))
      else patch(node, (value: Value, key: number) => (key === index ? addItem(id)(value) : value))
    }
  }

  const write = (name: EffectName, options?: object) => {
    const { retry, delay, isStored, hasSubject } = EFFECTS[name]
    return effect((input: WriteInput, context) => tab.client.write(name, input, context), {
      ...{ retry, delay, timeout: retry ? 30_000 : undefined, repeatable: setup.repeatable },
      outbox: isStored ? outbox : undefined,
      subject: hasSubject ? ({ card }) => card : undefined,
      optimistic(input, context) {
        const { id, dog, removes } = input
        const record = dog !== undefined && refer(context.state, 'dogs').at(dog)
        if (removes) context.remove(record)
        else if (record)
          context.patch(record, (known: Dog) => ({ ...known, marks: withId(known.marks, -id) }))
        patchLists(input, -id, context)
      },
      populate: populates ? (_result, input, context) => patchLists(input, input.id, context) : undefined,
      holds: populates && setup.records !== 'none' ? holdDogs(refer, (result) => result.dog) : undefined,
      invalidates: (_input, state) =>
        setup.afterWrites !== 'populate' && setup.queries.includes('item0') ? [refer(state, 'item')] : [],
      onSuccess: (_result, { id }) => callbacks.ran(tab, id),
      onError: (error, { id }) => callbacks.ran(tab, id, { error }),
      ...options,
    })
  }

  const options = {
    addInTurn: { serial: true },
    create: { creates: { id: ({ card }) => card, savedId: (result) => result.card } },
    autosave: { latestWins: true },
  }
  return Object.fromEntries(effectsOf(setup).map((name) => [name, write(name, options[name])]))
}
