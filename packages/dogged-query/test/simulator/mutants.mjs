/**
 * Deliberate faults, written into the source as it is loaded, to show that the simulator can fail.
 * Each pattern must match its file exactly once, and each fault must be caught as the guarantee named.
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
]
