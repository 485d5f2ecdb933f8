import { peek } from '../platform/peek.js'

export interface SavedEntry {
  /** The encoded key. */
  key: string
  value: unknown
  /** When the value arrived, in epoch ms. */
  updatedAt: number
  /** For a list of pages that does not begin at `firstCursor`: the cursor of its first page. */
  cursor?: unknown
}

/** What a node's `toJSON()` gives. */
export interface SavedForm {
  /** The format version. */
  doggedQuery: 1
  entries: SavedEntry[]
}

/** Where a value came from. The core knows only its own; a feature may name others. */
export type Source = 'fetch' | 'app' | 'seed' | 'initial' | 'storage' | 'travel' | (string & {})

export const savedForm = (entries: SavedEntry[]): SavedForm => ({ doggedQuery: 1, entries })

/** A deep merge leaves a saved form's fields on a copy of the snapshot, so this goes by the one field alone. */
export const isSavedForm = (data: unknown): boolean => typeof peek(data, 'doggedQuery') === 'number'

/** A text, an opening bracket with its kind, or any one character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|(?:Set|Map)\[|./gs

/** Saved keys may list fields that are `undefined`. Today's leave those out, which may reorder a set or map too. */
function withPresentKey(entry: SavedEntry): SavedEntry {
  if (!entry.key.includes(':undefined')) return entry
  const tokens = [...(entry.key.match(TOKEN) ?? [])].reverse()
  const rewrite = (opener: string): string => {
    const items = ['']
    let token = tokens.pop()
    for (; token && token !== ']' && token !== '}'; token = tokens.pop()) {
      if (token === ',') items.push('')
      else items[items.length - 1] += /[[{]$/.test(token) ? rewrite(token) : token
    }
    const kept = items.filter((item) => !item.endsWith(':undefined'))
    return opener + (opener.length > 1 ? kept.sort() : kept) + (token ?? '')
  }
  return { ...entry, key: rewrite('') }
}

/** The entries of a well-made saved form of a version that we know. */
export function readSavedForm(data: unknown): SavedEntry[] | undefined {
  const { doggedQuery, entries } = (data ?? {}) as Partial<SavedForm>
  const isSound = (entry: SavedEntry | undefined): boolean =>
    typeof entry?.key === 'string' && Number.isFinite(entry.updatedAt)
  return doggedQuery === 1 && Array.isArray(entries) && entries.every(isSound)
    ? entries.map(withPresentKey)
    : undefined
}
