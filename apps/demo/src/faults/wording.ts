import { type Fault, type FaultKind, RETRY_AFTER_SECONDS, SLOW_MS } from '../../protocol/faults'
import { countOf } from '../ui/count-of'

export const FAULT_WORDING: Record<FaultKind, { label: string; hint: string }> = {
  none: { label: 'Healthy', hint: 'Pick a fault, then search, scroll or give a treat.' },
  error: {
    label: '500',
    hint: 'Retried at once, then after 1, 2, 4 and 8 s. Type during a wait to drop the run.',
  },
  'not-found': { label: '404', hint: 'Asking again cannot help, so there is no retry.' },
  'rate-limit': {
    label: '429',
    hint: `Retry-After asks for ${RETRY_AFTER_SECONDS} s, and each retry waits that long.`,
  },
  slow: { label: 'Slow', hint: `Replies take ${SLOW_MS / 1000} s. Edits still show at once.` },
  unavailable: { label: '503', hint: 'An outage: requests pause, and one heartbeat asks for them all.' },
  reset: { label: 'Reset socket', hint: 'The server sends a TCP reset, which counts as an outage.' },
  hang: { label: 'Hang', hint: 'No reply ever comes. The attempt times out, which counts as an outage.' },
  portal: {
    label: 'Captive portal',
    hint: 'A Wi-Fi sign-in page answers 200. It is an outage, and never data.',
  },
  'lose-reply': {
    label: 'Lose reply',
    hint: 'A write is applied and its reply is lost. Give a treat: it counts once.',
  },
  down: { label: 'Down', hint: 'The port is closed. Make some edits, reload, then pick Healthy.' },
}

export function describeFault({ kind, reach }: Fault): string {
  if (kind === 'none') return 'All is well.'
  if (kind === 'down') return 'The server is down.'
  const { label } = FAULT_WORDING[kind]
  const noun = kind === 'lose-reply' ? 'write' : 'request'
  switch (reach.type) {
    case 'all':
      return `${label} for every ${noun}.`
    case 'next':
      return `${label} for the next ${countOf(reach.count, noun)}.`
    case 'share':
      return `${label} for ${reach.percent}% of ${noun}s.`
  }
}
