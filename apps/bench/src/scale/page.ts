import { runChain } from './chain'
import { type Collection, createCollection, loadKeys } from './keys'
import { readList } from './list'
import { drainCards, drainOutbox } from './outbox'
import { countRefetches } from './refetches'
import { refreshValue } from './value'
import type { Workload } from './workloads'

/** Each workload takes a size and gives milliseconds. */
export type ScalePage = Record<Workload, (size: number) => Promise<number>> &
  Collection & { countRefetches: typeof countRefetches }

export const page: ScalePage = {
  keys: loadKeys,
  list: readList,
  value: refreshValue,
  chain: runChain,
  outbox: (writes) => drainOutbox(writes, false),
  layers: (writes) => drainOutbox(writes, true),
  cards: drainCards,
  countRefetches,
  ...createCollection(),
}
