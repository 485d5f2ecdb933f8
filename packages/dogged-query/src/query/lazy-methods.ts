import { ownerOf } from '../store/node.js'
import type { QueryHandle } from './handle.js'

export type Fields = Record<string | symbol, unknown>

const methodsOf = (fields: object): Fields => (ownerOf(fields) as QueryHandle)._getMethods() as Fields

/** Gives a query's fields its methods, unless they have them already. */
export function withMethods<Target extends object>(fields: Target): Target {
  return 'trigger' in fields ? fields : Object.assign(fields, methodsOf(fields))
}

export const readField = (fields: Fields, name: string | symbol): unknown =>
  (name in fields || 'trigger' in fields ? fields : methodsOf(fields))[name]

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
