/** A short name by which other tabs can point at this one. */
export const THIS_TAB = Math.random().toString(36).slice(2, 6).toUpperCase()
