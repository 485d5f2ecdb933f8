import type { Call } from '../effect/call.js'
import { creationsOf } from '../effect/creations.js'
import { createdBy, subjectOf } from '../effect/relations.js'
import { type CallRecord, VERSION } from './format.js'
import { packInput } from './input.js'
import type { Parts } from './parts.js'

/** What is stored of a call that the app has just made. */
export function recordOf(parts: Parts, call: Call): CallRecord {
  const { _node: node, _input: input, _changes: changes } = call
  const { _session: session } = parts._runtime
  const subject = subjectOf(node, input)
  const creates = createdBy(node, input)
  const [first] = parts._backlog._lineOf(subject)
  const needs = creationsOf(parts._runtime)._idsIn(input)
  return {
    version: VERSION,
    effect: node._name,
    input: packInput(node._name, input, parts._archive._shelf._keepsFiles),
    idempotencyKey: call._idempotencyKey,
    owner: parts._backlog._owner ?? null,
    session: session._since,
    maker: parts._peers._self,
    openedAt: session._openedAt,
    madeAt: changes._order,
    delay: call._delay,
    keys: changes._keys,
    subject,
    line: first?._record.line,
    creates,
    needs: needs.filter((id) => id !== creates?.id),
  }
}
