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
export const isSavedForm = (data: unknown): boolean =>
  typeof (data as Partial<SavedForm> | undefined)?.doggedQuery === 'number'

const TEXT = '"(?:[^"\\\\]|\\\\.)*"'

/** Saved keys may list fields that are `undefined`, which a key of today leaves out. */
function withPresentKey(entry: SavedEntry): SavedEntry {
  if (!entry.key.includes(':undefined')) return entry
  // Each text is matched whole, so that nothing inside one is changed.
  const key = entry.key
    .replace(new RegExp(`${TEXT}(:undefined,?)?`, 'g'), (text, isUndefined) => (isUndefined ? '' : text))
    .replace(new RegExp(`(${TEXT})|,(?=})`, 'g'), '$1')
  return { ...entry, key }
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
