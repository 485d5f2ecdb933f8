export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false
  // Not `=== Object.prototype`: data may come from another realm, such as an iframe or a test sandbox.
  const prototype = Object.getPrototypeOf(value)
  return !prototype || !Object.getPrototypeOf(prototype)
}

export function sameItems(left: readonly unknown[], right: readonly unknown[] | undefined): boolean {
  let index = left.length
  if (index !== right?.length) return false
  while (index--) if (!Object.is(left[index], right[index])) return false
  return true
}
