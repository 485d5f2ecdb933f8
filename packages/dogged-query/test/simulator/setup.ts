import { TARGETS } from './model/resources.js'

const DAY = 86_400_000

/** The choices that hold for a whole sequence. The first of each list is what shrinking tries to get back to. */
export const SETUPS = {
  /** The stores' queries. Steps that keep to a few collide far more often, and cost less. */
  queries: [
    ['list'],
    ['owner', 'summary'],
    ['owner', 'summary', 'badge'],
    ['digest', 'summary', 'owner', 'list'],
    ['item0', 'item1', 'detail'],
    ['item0', 'item1', 'list'],
    ['feed'],
    ['feed', 'list'],
    ['ticker', 'list'],
    ['ticker'],
    ['news', 'list'],
    ['news'],
    TARGETS,
  ],
  connection: ['none', 'turns', 'turns', 'heartbeat'],
  retryIntervals: [[1000, 3000, 3000], [3000]],
  maxRetries: [null, null, null, 2],
  concurrency: [null, null, 1, 2],
  retry: [2, 0, 1, 5],
  debounce: [0, 0, 200],
  /** `null` is for ever, so that only a value that is marked stale is fetched again. */
  staleTime: [30_000, null, null, 0],
  gcTime: [300_000, 300_000, 0, 2000],
  refetchInterval: [false, false, false, 7001],
  maxPages: [null, null, 2],
  /** Every query has a reader from the start. */
  watched: [false, true],
  eager: [false, false, true],
  /** Upstream values are equal from one fetch to the next, so their dependents need not refetch. */
  steadyValues: [false, true],
  ignoresSignal: [false, true],
  /** The store has `persist`, with such a storage, and `saveQueries`. */
  persist: ['none', 'sync', 'async'],
  storageLatency: [0, 0, 4, 60],
  /** Without them there is only ever one tab. */
  webLocks: [false, true, true],
  server: ['manual', 'manual', 'fast'],
  /** How a write's change reaches the queries for good. */
  afterWrites: ['invalidate', 'invalidate', 'populate', 'both'],
  /** Without one, no call is stored, and a store that needs no `owner` has none. */
  outbox: [true, true, true, false],
  /** The store's `owner` is the user. With `'late'`, nobody is signed in at first. */
  owners: [false, false, false, true, true, 'late'],
  /** There are effects with `creates`, `subject` and `latestWins` too. */
  cards: [false, false, true],
  repeatable: [false, false, false, true],
  /** A write patches the whole family, and not one entry. */
  patchesFamily: [false, true],
  /** The poll and the stream use `acrossTabs`. */
  shares: [false, true],
  sync: [false, false, true],
  /** Which nodes are fields that bind on first use. */
  late: ['none', 'none', 'some', 'all'],
  records: ['none', 'none', 'none', 'plain', 'plain', 'versioned'],
  /** Records have unions, maps, summaries and a field that differs in each reply. */
  shapes: [false, true],
  /** With a size, the family is `batched`. */
  batchSize: [null, null, 100, 1],
  /** How far the clock of the server that renders is ahead, in ms. */
  skew: [0, 0, DAY, -DAY, -500],
} as const

export type Setup = { -readonly [Name in keyof typeof SETUPS]: (typeof SETUPS)[Name][number] }

export const DEFAULT_SETUP = Object.fromEntries(
  Object.entries(SETUPS).map(([name, values]) => [name, values[0]]),
) as Setup
