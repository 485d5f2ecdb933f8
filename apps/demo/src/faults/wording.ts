import { type FaultKind, RETRY_AFTER_SECONDS, type ServerReport, SLOW_MS } from '../../protocol/faults'
import type { Route } from '../route'
import { countOf } from '../ui/count-of'

/** Each fault's label, and what it does on each page. */
export const FAULT_WORDING: Record<FaultKind, Record<'label' | Route['page'], string>> = {
  none: {
    label: 'Healthy',
    kennel: 'Pick a fault, then search, scroll or give a treat.',
    clock: 'Pick a fault, and watch the clock.',
  },
  error: {
    label: '500',
    kennel: 'Retried at once, then after 1, 2, 4 and 8 s. An edit that still fails is parked.',
    clock: 'To a live value this is an outage, so the clock’s own schedule sets the waits.',
  },
  'not-found': {
    label: '404',
    kennel: 'Asking again cannot help, so there is no retry, and an edit is undone.',
    clock: 'Asking again cannot help, so the clock gives up.',
  },
  'rate-limit': {
    label: '429',
    kennel: `Retry-After asks for ${RETRY_AFTER_SECONDS} s, and each retry waits at least that long.`,
    clock: `Retry-After asks for ${RETRY_AFTER_SECONDS} s, which overrules any shorter wait.`,
  },
  slow: {
    label: 'Slow',
    kennel: `Replies take ${SLOW_MS / 1000} s. Edits still show at once.`,
    clock: `Replies take ${SLOW_MS / 1000} s. A poll waits each time, and a stream only to open.`,
  },
  unavailable: {
    label: '503',
    kennel: 'An outage: requests pause, and one heartbeat asks for them all.',
    clock: 'An outage: the clock’s own request is the heartbeat.',
  },
  reset: {
    label: 'Reset socket',
    kennel: 'The server sends a TCP reset, which counts as an outage.',
    clock: 'The server sends a TCP reset, which counts as an outage.',
  },
  hang: {
    label: 'Hang',
    kennel: 'No reply ever comes. The attempt times out, which counts as an outage.',
    clock: 'No tick ever comes. The attempt times out, which counts as an outage.',
  },
  portal: {
    label: 'Captive portal',
    kennel: 'A Wi-Fi sign-in page answers 200. It is an outage, and never data.',
    clock: 'A Wi-Fi sign-in page answers 200. It is an outage, and never a tick.',
  },
  'lose-reply': {
    label: 'Lose reply',
    kennel: 'A write is applied and its reply is lost. Give a treat: it counts once.',
    clock: 'The clock makes no writes, so it ticks on.',
  },
  down: {
    label: 'Down',
    kennel: 'The port is closed. Make some edits, reload, then pick Healthy.',
    clock: 'The port is closed. The clock follows its schedule until you pick Healthy.',
  },
}

export function describeFault({ fault: { kind, reach }, remaining }: ServerReport): string {
  if (kind === 'none') return 'All is well.'
  if (kind === 'down') return 'The server is down.'
  const { label } = FAULT_WORDING[kind]
  const noun = kind === 'lose-reply' ? 'write' : 'request'
  switch (reach.type) {
    case 'all':
      return `${label} for every ${noun}.`
    case 'next':
      return `${label} for the next ${countOf(remaining, noun)}.`
    case 'share':
      return `${label} for ${reach.percent}% of ${noun}s.`
  }
}
