export const TOY_KINDS = ['ball', 'bone', 'ring', 'sock'] as const

export type ToyKind = (typeof TOY_KINDS)[number]

/** A dog's favourite. */
export interface Toy {
  dogId: number
  kind: ToyKind
}
