/**
 * Deliberate faults, written into the source as it is loaded, to show that the simulator can fail.
 * Each pattern must match its file exactly once, and each fault must be caught as the guarantee named.
 * `detail` picks one of that guarantee's checks, and `setup` fixes the choices that the fault needs.
 */
export const MUTANTS = [
  {
    name: 'the __trigger check',
    file: 'query/run.ts',
    pattern: /_isCurrent\(\): boolean \{/,
    replacement: '$& return true;',
    guarantee: 'outdated',
  },
  {
    name: 'the layer removal',
    file: 'effect/call.ts',
    pattern: /this\._isUndone = outcome !== 'success'/,
    // Replies would wait for ever on a layer left by a write that may have landed.
    replacement: "this._mayHaveLanded &&= outcome === 'success'",
    guarantee: 'optimistic',
  },
  {
    name: 'the single probe',
    file: 'connection/monitor.ts',
    pattern: /if \(this\._probe \|\| /,
    replacement: 'if (',
    guarantee: 'probe',
  },
  {
    name: 'the parking of a write that has spent its retries',
    file: 'outbox/delivery.ts',
    pattern: /isRefused \? 'refused' : 'parked'/,
    replacement: "'refused'",
    guarantee: 'kept',
  },
  {
    name: 'the refusal of a hand-over from before a logout',
    file: 'ssr/inbox.ts',
    pattern: /if \(this\._mayPredateLogout\(updatedAt\)\) return/,
    replacement: '',
    guarantee: 'logout',
    detail: /shows/,
    setup: { queries: ['list'], webLocks: false },
  },
  {
    name: 'the erasing of saved values by a logout',
    file: 'persist/plan.ts',
    pattern: /const forms = isErasing \?/,
    replacement: 'const forms = false ?',
    guarantee: 'logout',
    detail: /the storage has/,
  },
  {
    name: 'the emptying of the outbox by a logout',
    file: 'outbox/logout.ts',
    pattern: /store\._empty\(stamp, true\)/,
    replacement: '',
    guarantee: 'logout',
    detail: /was sent/,
  },
  {
    name: 'the refetch after a hand-over of unknown order',
    file: 'ssr/arrival.ts',
    pattern: /const isInDoubt =/,
    replacement: '$& false; const unused =',
    guarantee: 'order',
    setup: { queries: ['list'], watched: true, skew: 86_400_000, staleTime: null, webLocks: false },
  },
  {
    name: "the spreading of a record's change to its copies",
    file: 'records/record-index.ts',
    pattern: /if \(!changed\.has\(record\)\) continue/,
    replacement: 'continue',
    guarantee: 'records',
  },
  {
    name: 'the distrust of a copy that overlaps a write',
    file: 'records/record.ts',
    pattern: /_isInDoubt\(\): boolean \{/,
    replacement: '$& return false;',
    guarantee: 'once',
  },
  {
    name: "the parting of two stores' batches",
    file: 'batch/batched.ts',
    pattern: /new WeakMap<QueryNode, Batch>\(\)/,
    replacement:
      '{ get() { return this.one }, set(_, one) { this.one = one }, delete() { this.one = null } }',
    guarantee: 'batch',
    detail: /did not ask for|asked for/,
    setup: { queries: ['item0', 'item1', 'list'], batchSize: 100, webLocks: true },
  },
  {
    name: "the matching of a batch's items to its keys",
    file: 'batch/batched.ts',
    pattern: /found\.get\(id\)/,
    replacement: '[...found.values()][0]',
    guarantee: 'batch',
    detail: /shows the value of/,
  },
  {
    name: "the choice of one value among synced tabs'",
    file: 'tabs/sync-values.ts',
    pattern: /if \(\(version\[0\] - stamp \|\| version\[1\] - tab\) <= 0\)/,
    replacement: 'if (entry._hasValue())',
    guarantee: 'sync',
    detail: / in tab \d+, and /,
    setup: { sync: true, webLocks: true },
  },
  {
    name: 'the silence of a tab about what it has been told',
    file: 'tabs/sync-tabs.ts',
    pattern: /if \(!receiving && isSynced/,
    replacement: 'if (isSynced',
    guarantee: 'sync',
    detail: /echo/,
    setup: { sync: true, webLocks: true },
  },
]
