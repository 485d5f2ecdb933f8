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
    pattern: /\w+\._write === this/,
    // Picks no layer. Replies would wait for ever on one left by a write that counted as sent.
    replacement: '(this._wasSent = false)',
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
