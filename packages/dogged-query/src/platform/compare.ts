export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false
  // Not `=== Object.prototype`: data may come from another realm, such as an iframe or a test sandbox.
  const prototype = Object.getPrototypeOf(value)
  return !prototype || !Object.getPrototypeOf(prototype)
}

export const sameItems = (left: readonly unknown[], right: readonly unknown[] | undefined): boolean =>
  left.length === right?.length && left.every((item, index) => Object.is(item, right[index]))
