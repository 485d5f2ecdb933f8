const TOKEN = /"(?:[^"\\]|\\.)*"|(?:Date|Set|Map)?\[|[\]{}]|[\w.+-]+/g

/** The inverse of `encodeKey`, for entries that came from a saved form. Throws on text that is not a key. */
export function decodeKey(text: string): unknown {
  const tokens = (text.match(TOKEN) ?? []).reverse()
  const readUntil = (closer: string): unknown[] => {
    const items = []
    while (tokens.at(-1) !== closer) items.push(read())
    tokens.pop()
    return items
  }
  const read = (): unknown => {
    const token = tokens.pop() as string
    if (token === '{') {
      const items = readUntil('}')
      return Object.fromEntries(items.flatMap((item, index) => (index % 2 ? [[items[index - 1], item]] : [])))
    }
    if (token === '[') return readUntil(']')
    if (token === 'Date[') return new Date(Number(readUntil(']')[0]))
    if (token === 'Set[') return new Set(readUntil(']'))
    if (token === 'Map[') return new Map(readUntil(']') as [unknown, unknown][])
    if (token === 'undefined') return undefined
    if (/^-?\d+n$/.test(token)) return BigInt(token.slice(0, -1))
    return /^(NaN|-?Infinity)$/.test(token) ? +token : JSON.parse(token)
  }
  return read()
}
