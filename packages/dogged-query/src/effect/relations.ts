// How the options `subject` and `creates` tie a call to others.

import { guarded, misuse } from '../platform/errors.js'
import { encodeKey } from '../query/key.js'
import type { Creation } from './creations.js'
import type { EffectNode } from './effect-node.js'

/** The id that a call creates. It is plain data, for a stored call. */
export interface Created {
  id: string
  isTemporary: boolean
}

/** Text that is equal for equal subjects. A call whose subject is `undefined` has none. */
export function subjectOf(
  { _options: options, _name: name }: EffectNode,
  input: unknown,
): string | undefined {
  const subject = options.subject?.(input)
  return subject === undefined ? subject : encodeKey(subject, `${name}.subject`)
}

export function createdBy(
  { _options: { creates }, _name: name }: EffectNode,
  input: unknown,
): Created | undefined {
  if (!creates) return
  const id: unknown = creates.id(input)
  if (typeof id === 'string' && id) return { id, isTemporary: !!creates.savedId }
  throw misuse(`creates.id of "${name}" must give a unique string, not ${JSON.stringify(id)}`)
}

/** The server's id for what a call has created, or nothing if its result does not say. */
export function savedIdIn({ _options: { creates } }: EffectNode, id: string, result: unknown): unknown {
  const savedId = creates?.savedId ? guarded(() => creates.savedId?.(result)) : id
  return ['string', 'number', 'bigint'].includes(typeof savedId) ? savedId : undefined
}

/** What has become of the id of a call that has succeeded. */
export function creationOf(effect: string, { isTemporary }: Created, savedId: unknown): Creation {
  const failure =
    savedId === undefined ? { _error: misuse(`creates.savedId of "${effect}" gave no id`) } : undefined
  return { _isTemporary: isTemporary, _savedId: savedId, _failure: failure }
}
