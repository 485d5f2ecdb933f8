import fc from 'fast-check'

/** Any JSON, as it is once it has been through text, which has no -0. */
export const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)))

function pathsIn(value: unknown): string[][] {
  const children = typeof value === 'object' && value ? Object.entries(value) : []
  return [[], ...children.flatMap(([name, child]) => pathsIn(child).map((path) => [name, ...path]))]
}

function replaced(value, [name, ...rest]: string[], part: unknown): unknown {
  if (name === undefined) return part
  return Object.assign(structuredClone(value), { [name]: replaced(value[name], rest, part) })
}

/** `sound` with one part, at any depth, missing or replaced. The result may happen to be sound too. */
export const withOnePartChanged = (sound: object) =>
  fc
    .tuple(
      fc.constantFrom(...pathsIn(sound)),
      fc.oneof(fc.constantFrom(undefined, null, 2, '1', [], {}), json),
    )
    .map(([path, part]) => JSON.parse(JSON.stringify(replaced(sound, path, part) ?? null)))

export const cutShort = (text: string) => fc.nat(text.length - 1).map((length) => text.slice(0, length))
