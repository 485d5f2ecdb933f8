import { guarded } from '../platform/errors.js'
import { NO_KEY } from '../query/dependency-reader.js'
import { WRITE } from '../query/topics.js'
import { expectOwner, resolveLinks } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'

/** A kind of record may be a field that only a `holds` names. This binds the first, which brings all the rest. */
export function awaitHolds(runtime: Runtime): void {
  const stop = runtime._events._on(WRITE, (value, { _node: node, _key: key }) => {
    const hold = (kind: unknown): void => {
      expectOwner(resolveLinks(kind, runtime), 'records', `hold() in "${node._name}"`)
      stop()
    }
    if (key !== NO_KEY) guarded(() => node._options.holds?.(value, { state: runtime._state(), hold }))
    return value
  })
}
