import type { Call } from '../../effect/call.js'
import { creationsOf } from '../../effect/creations.js'
import type { EffectNode } from '../../effect/effect-node.js'
import { createdBy, subjectOf } from '../../effect/relations.js'
import { guarded } from '../../platform/errors.js'
import type { Store } from '../../store/runtime.js'
import { nodesOf } from './store.js'

/** What ties a pending call to others. */
export interface Waits {
  subject: unknown
  /** The ids in its input that another call has yet to create. */
  ids: string[]
  /** The call before it that has its subject, and has not been answered. */
  behind: { name: string; input: unknown } | undefined
}

const subjectTextOf = (call: Call): string | undefined => guarded(() => subjectOf(call._node, call._input))

/** Calls keep to one line if they share a subject and an outbox, or have no outbox. */
function callBefore(store: Store<unknown>, call: Call): Call | undefined {
  const subject = subjectTextOf(call)
  if (subject === undefined) return undefined
  const orderOf = (one: Call): number => one._changes._order
  return nodesOf<EffectNode>(store, 'effect')
    .filter((node) => node._options.outbox === call._node._options.outbox)
    .flatMap((node) => node._tracker._unsettled())
    .filter(
      (other) => other._isCurrent() && orderOf(other) < orderOf(call) && subjectTextOf(other) === subject,
    )
    .sort((one, other) => orderOf(one) - orderOf(other))
    .at(-1)
}

/** When a call's delay ends or ended, in epoch ms. */
export function dueAtOf({ _delay: delay, _changes: changes }: Call): number | undefined {
  return delay ? Math.floor(changes._order) + delay : undefined
}

/** It looks at every pending call, so it is for one call at a time. */
export function waitsOf(store: Store<unknown>, call: Call): Waits {
  const { _node: node, _input: input } = call
  const ownId = guarded(() => createdBy(node, input))?.id
  const before = callBefore(store, call)
  return {
    subject: guarded(() => node._options.subject?.(input)),
    ids: creationsOf(node._runtime)
      ._idsIn(input)
      .filter((id) => id !== ownId),
    behind: before && { name: before._node._name, input: before._input },
  }
}
