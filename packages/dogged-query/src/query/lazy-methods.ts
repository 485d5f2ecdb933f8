import { ownerOf } from '../store/node.js'
import type { QueryHandle } from './handle.js'

export type Fields = Record<string | symbol, unknown>

/** Gives a query's fields its methods, unless they have them already. */
export function withMethods<Target extends object>(fields: Target): Target {
  return 'trigger' in fields ? fields : Object.assign(fields, (ownerOf(fields) as QueryHandle)._getMethods())
}

export const readField = (fields: Fields, name: string | symbol): unknown =>
  (name in fields ? fields : withMethods(fields))[name]

/**
 * Makes a query's methods only once something looks for them, since they take more memory than the rest of it and
 * most rows of a list never call one. They are own fields all the same, so that spreading a query keeps them.
 */
export class LazyMethods implements ProxyHandler<Fields> {
  get(fields: Fields, name: string | symbol): unknown {
    return readField(fields, name)
  }

  has(fields: Fields, name: string | symbol): boolean {
    return name in fields || name in withMethods(fields)
  }

  ownKeys(fields: Fields): (string | symbol)[] {
    return Reflect.ownKeys(withMethods(fields))
  }

  getOwnPropertyDescriptor(fields: Fields, name: string | symbol): PropertyDescriptor | undefined {
    return Reflect.getOwnPropertyDescriptor(withMethods(fields), name)
  }

  preventExtensions(fields: Fields): boolean {
    return Reflect.preventExtensions(withMethods(fields))
  }
}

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
