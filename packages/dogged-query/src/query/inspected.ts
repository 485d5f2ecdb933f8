import { ownerOf } from '../store/node.js'
import type { QueryHandle } from './handle.js'
import { type Fields, LazyMethods, readField } from './lazy-methods.js'

/** A selector that looks into a family's query reads it once more, which tells it from one that only names the query. */
class Inspected extends LazyMethods {
  override get(fields: Fields, name: string | symbol): unknown {
    if (name === 'toJSON') return fields.toJSON
    const handle = ownerOf(fields) as QueryHandle
    handle._node._runtime._tracker._note(handle)
    return readField(fields, name)
  }
}

const handler = /* @__PURE__ */ new Inspected()

export const withLazyMethods = <Target extends object>(fields: Target): Target =>
  new Proxy(fields as Fields, handler) as Target
