import { fetchJson, field, poll, stream } from 'dogged-query'
import { serverEvents } from 'dogged-query/sse'
import { acrossTabs } from 'dogged-query/tabs'
import type { Tick } from '../../protocol/clock'
import { API_URL } from '../addresses'
import { THIS_TAB } from './this-tab'

/** Only the tab that holds the request runs the fetcher, so its stamp tells every tab who that is. */
export interface HeldTick extends Tick {
  heldBy: string
}

// A tick is due every second, so a much longer silence means that the socket is dead.
const TIMEOUT = 5000

const polled = field(
  'polled',
  poll<unknown, HeldTick>({
    async fetch({ previous, signal }) {
      const tick = await fetchJson<Tick>(`${API_URL}/clock/next?after=${previous?.id ?? 0}`, { signal })
      return { ...tick, heldBy: THIS_TAB }
    },
    timeout: TIMEOUT,
    share: acrossTabs('polled-clock'),
  }),
)

const streamed = field(
  'streamed',
  stream<unknown, HeldTick>({
    async *fetch({ previous, signal }) {
      const lastEventId = previous?.id.toString()
      for await (const { data } of serverEvents(`${API_URL}/clock/events`, { signal, lastEventId })) {
        yield { ...(JSON.parse(data) as Tick), heldBy: THIS_TAB }
      }
    },
    timeout: TIMEOUT,
    share: acrossTabs('streamed-clock'),
  }),
)

/** Fields hold no data, so these two serve every store that the clock makes. */
export const ticksBy = { polled, streamed }

export type Transport = keyof typeof ticksBy
