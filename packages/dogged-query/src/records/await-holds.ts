import { RESULT } from '../effect/call.js'
import { guarded } from '../platform/errors.js'
import { NO_KEY } from '../query/dependency-reader.js'
import { READING } from '../query/topics.js'
import { expectOwner, resolveLinks } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { BIND } from '../store/topics.js'
import type { Holding } from './find-copies.js'

/** A kind of record may be a field that only a `holds` names. This binds the first, which brings all the rest. */
export function awaitHolds(runtime: Runtime): void {
  const { _events: events } = runtime
  let hasRecords = false
  const lookIn = (value: unknown, { _name: name, _options: { holds } }: Holding): void => {
    const hold = (kind: unknown): void =>
      void expectOwner(resolveLinks(kind, runtime), 'records', `hold() in "${name}"`)
    if (holds && !hasRecords) guarded(() => holds(value, { state: runtime._state(), hold }))
  }
  events._on(BIND, (node) => {
    hasRecords ||= node._kind === 'records'
  })
  events._on(RESULT, ({ _value: result, _node: node }) => result === undefined || lookIn(result, node))
  events._on(READING, (entry, reading) => {
    if (entry._key !== NO_KEY) lookIn(reading._value, entry._node)
  })
}
