// A dependent query's value goes with certain upstream values. Away from the store that has those, a number stands for them.

import type { Reading } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import { adoptInputs } from './saved-entries.js'

type InputTest = ((inputs: readonly unknown[]) => boolean) & { readonly _fingerprint?: number }

function spelledOut(_name: string, part: unknown): unknown {
  if (part instanceof Map || part instanceof Set) return [...part]
  return typeof part === 'bigint' ? `${part}` : part
}

/** FNV-1a over the values as JSON, so that it is the same after they have been through JSON. `NaN` equals nothing. */
function hash(inputs: readonly unknown[]): number {
  try {
    const text = JSON.stringify(inputs, spelledOut)
    let sum = 0x811c9dc5
    for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x1000193)
    return text.length * 2 ** 24 + (sum >>> 0)
  } catch {
    // A cycle has no text. Such a value is fetched again wherever it goes.
    return -Math.random()
  }
}

/** The entries of a family share their list of inputs, which is then hashed once. It holds nothing but that number. */
const hashes = /* @__PURE__ */ new WeakMap<object, number>()

function hashOnce(inputs: readonly unknown[]): number {
  const known = hashes.get(inputs) ?? hash(inputs)
  hashes.set(inputs, known)
  return known
}

export function fingerprintOf(inputs: Reading['_inputs']): number | undefined {
  return typeof inputs === 'function' ? (inputs as InputTest)._fingerprint : inputs && hashOnce(inputs)
}

/** The test for the upstream values that have this fingerprint. */
export function matchingInputs(fingerprint: number | undefined): InputTest {
  if (fingerprint === undefined) return adoptInputs()
  let last: readonly unknown[] | undefined
  let isMatch = false
  const test = (inputs: readonly unknown[]): boolean => {
    if (!sameItems(inputs, last)) isMatch = hashOnce(inputs) === fingerprint
    last = inputs
    return isMatch
  }
  return Object.assign(test, { _fingerprint: fingerprint })
}
