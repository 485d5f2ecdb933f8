import { runChain } from './chain'
import { type Collection, createCollection, loadKeys } from './keys'
import { drainOutbox } from './outbox'
import { refreshValue } from './value'
import type { Workload } from './workloads'

/** Each workload takes a size and gives milliseconds. */
export type ScalePage = Record<Workload, (size: number) => Promise<number>> & Collection

export const page: ScalePage = {
  keys: loadKeys,
  value: refreshValue,
  chain: runChain,
  outbox: (writes) => drainOutbox(writes, false),
  layers: (writes) => drainOutbox(writes, true),
  ...createCollection(),
}
