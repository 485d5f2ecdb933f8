import type { NodeOrField } from '../store/field-selector.js'

/** One record, as `patch` and `remove` take it. */
export interface Removable<Value> {
  readonly value: Value | undefined
  remove(): void
}

/** Says that these objects, from inside the value, are copies of records of this kind. A copy may lack fields. */
export type Hold = <Item>(
  kind: NodeOrField<{ at(id: never): Removable<Item> }>,
  itemOrItems: NoInfer<Partial<Item> | readonly (Partial<Item> | null | undefined)[]> | null | undefined,
) => void

export type Holds<State, Value> = (value: Value, context: { state: State; hold: Hold }) => void
