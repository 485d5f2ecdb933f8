import { type Fault, type FaultKind, remainingAtFirst } from '../protocol/faults'

export interface FaultSwitch {
  current(): Fault
  /** How many more requests a fault on the next few will hit. */
  remaining(): number
  set(fault: Fault): void
  /** Counts one request and decides what happens to it. */
  draw(isWrite: boolean): FaultKind
  /** What happens to every read, if they all fare alike. It counts nothing and uses nothing up. */
  peek(): FaultKind
  requests(): number
  timesSwitchedOn(): number
}

export function createFaultSwitch(random: () => number): FaultSwitch {
  let fault: Fault = { kind: 'none', reach: { type: 'all' } }
  let remaining = 0
  let requests = 0
  let timesSwitchedOn = 0

  return {
    current: () => fault,
    remaining: () => remaining,
    set(next) {
      fault = next
      remaining = remainingAtFirst(next)
      if (next.kind !== 'none') timesSwitchedOn += 1
    },
    draw(isWrite) {
      requests += 1
      const { kind, reach } = fault
      if (kind === 'none' || kind === 'down') return kind
      if (kind === 'lose-reply' && !isWrite) return 'none'
      if (reach.type === 'share') return random() * 100 < reach.percent ? kind : 'none'
      if (reach.type === 'next') {
        remaining -= 1
        if (remaining === 0) fault = { kind: 'none', reach }
      }
      return kind
    },
    peek() {
      const { kind, reach } = fault
      return kind === 'down' || (reach.type === 'all' && kind !== 'lose-reply') ? kind : 'none'
    },
    requests: () => requests,
    timesSwitchedOn: () => timesSwitchedOn,
  }
}
