// Which values leave a tab: only those that arrive the same, and none that has just come from another tab.

import { encode } from '../platform/codec.js'
import { warn } from '../platform/errors.js'
import type { Runtime } from '../store/runtime.js'

const stateOf = (runtime: Runtime): { _warnedOf: Set<string>; _isTakingIn: boolean } =>
  runtime._feature('tabs', () => ({ _warnedOf: new Set<string>(), _isTakingIn: false }))

/** Whether `data` would arrive as it is. If not, it warns, once for each field. */
export function maySend(runtime: Runtime, field: string, data: unknown): boolean {
  try {
    encode(data, `the value of "${field}"`)
    return true
  } catch (error) {
    const { _warnedOf: warnedOf } = stateOf(runtime)
    const cause = (error as Error).message.replace('dogged-query: ', '')
    if (!warnedOf.has(field)) warn(`${cause} It is not sent to other tabs.`)
    warnedOf.add(field)
    return false
  }
}

/** Runs `take`, which enters what another tab has sent. Every tab has had that message, so none passes it on. */
export function takeIn(runtime: Runtime, take: () => void): void {
  const state = stateOf(runtime)
  state._isTakingIn = true
  try {
    take()
  } finally {
    state._isTakingIn = false
  }
}

export const isTakingIn = (runtime: Runtime): boolean => stateOf(runtime)._isTakingIn
