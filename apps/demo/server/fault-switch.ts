import type { Fault, FaultKind } from '../protocol/faults'

const HEALTHY: Fault = { kind: 'none', reach: { type: 'all' } }

export interface FaultSwitch {
  current(): Fault
  set(fault: Fault): void
  /** Counts one request and decides what happens to it. */
  draw(isWrite: boolean): FaultKind
  requests(): number
  timesSwitchedOn(): number
}

export function createFaultSwitch(random: () => number): FaultSwitch {
  let fault = HEALTHY
  let requests = 0
  let timesSwitchedOn = 0

  return {
    current: () => fault,
    set(next) {
      fault = next
      if (next.kind !== 'none') timesSwitchedOn += 1
    },
    draw(isWrite) {
      requests += 1
      const { kind, reach } = fault
      if (kind === 'none' || kind === 'down') return kind
      if (kind === 'lose-reply' && !isWrite) return 'none'
      if (reach.type === 'share') return random() * 100 < reach.percent ? kind : 'none'
      if (reach.type === 'next') {
        fault = reach.count > 1 ? { kind, reach: { type: 'next', count: reach.count - 1 } } : HEALTHY
      }
      return kind
    },
    requests: () => requests,
    timesSwitchedOn: () => timesSwitchedOn,
  }
}
