import type { Change, NewDog } from '../../../protocol/dogs'

export interface Admission extends NewDog {
  /** Tells this write from any other, in every tab. */
  ref: string
}

export interface Edit {
  ref: string
  id: number
  /** The dog's name at the time, in case the page no longer knows the dog when the edit fails. */
  name: string
  change: Change
}

export type Write = Admission | Edit
