/** Everything that is measured, by the name that `--only` takes. */
export const libraries = {
  dogged: { label: 'dogged-query', packages: ['dogged-query'] },
  tanstack: { label: 'TanStack Query', packages: ['@tanstack/react-query'] },
  swr: { label: 'SWR', packages: ['swr'] },
  rtk: { label: 'RTK Query', packages: ['@reduxjs/toolkit', 'react-redux'] },
  leo: { label: 'Leo Query', packages: ['leo-query'] },
  floor: { label: 'Floor', packages: [] },
} as const

export type Library = keyof typeof libraries

export const allLibraries = Object.keys(libraries) as Library[]
export const peers: Library[] = allLibraries.filter((library) => library !== 'dogged' && library !== 'floor')

export function labelOf(library: Library): string {
  return libraries[library].label
}
