import { misuse } from '../platform/errors.js'
import type { RegisteredError } from '../platform/register.js'

/** What a query or an effect is pinned to. */
export type Preset<Value> = { value: Value } | { error: RegisteredError } | { status: 'loading' }

export function checkPreset(pinned: Preset<unknown>, field: string): void {
  const given = Object.keys(pinned ?? {}).join()
  const isSound =
    given === 'value' ||
    (given === 'error' && 'error' in pinned && !!pinned.error) ||
    (given === 'status' && 'status' in pinned && pinned.status === 'loading')
  if (!isSound) throw misuse(`the preset of "${field}" must be { value }, { error } or { status: 'loading' }`)
}
