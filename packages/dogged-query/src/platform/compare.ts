export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false
  const prototype = Object.getPrototypeOf(value)
  // Data may also come from another realm, such as an iframe or a test sandbox.
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype)
}

export function sameItems(left: readonly unknown[], right: readonly unknown[] | undefined): boolean {
  let index = left.length
  if (index !== right?.length) return false
  while (index--) if (!Object.is(left[index], right[index])) return false
  return true
}
