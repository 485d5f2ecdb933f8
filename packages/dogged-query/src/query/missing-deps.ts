import { warn } from '../platform/errors.js'
import type { AnyState } from '../store/node.js'
import { encodeKey } from './key.js'
import type { QueryNode } from './query-node.js'

// Development only: production builds drop this file.

const warned = /* @__PURE__ */ new WeakSet<QueryNode>()

function spyOn(state: AnyState, onRead: (name: string) => void): AnyState {
  return new Proxy(state, {
    get(target, name) {
      if (typeof name === 'string' && Object.hasOwn(target, name)) onRead(name)
      return Reflect.get(target, name)
    },
  })
}

/** A node cannot be a key, and nor can a client that the app has put in the state. */
function mayBeKey(value: unknown): boolean {
  try {
    return !!encodeKey(value, '')
  } catch {
    return false
  }
}

/** `state` for a fetcher: reading a plain field that `deps` does not read draws one warning. */
export function warnOfMissingDeps(node: QueryNode, state: AnyState): AnyState {
  return spyOn(state, (name) => {
    if (warned.has(node) || typeof state[name] === 'function') return
    let isListed = false
    const spied = spyOn(state, (listed) => {
      isListed ||= listed === name
    })
    node._spec._deps?.(spied)
    // A change of owner empties the cache, so what names the owner need not be in a key.
    node._runtime._session._options.owner?.(spied as never)
    if (isListed || !mayBeKey(state[name])) return
    warned.add(node)
    warn(
      `the fetcher of "${node._name}" reads state.${name}, which is missing from its deps. Add s.${name} to them.`,
    )
  })
}
