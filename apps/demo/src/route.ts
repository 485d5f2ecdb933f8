export interface Route {
  page: 'kennel' | 'clock'
  selectedId: number | undefined
}

export const links = {
  kennel: '#/',
  clock: '#/clock',
  dog: (id: number): string => `#/dogs/${id}`,
}

export function readRoute(): Route {
  const id = /^#\/dogs\/(\d+)$/.exec(location.hash)?.[1]
  return {
    page: location.hash === links.clock ? 'clock' : 'kennel',
    selectedId: id === undefined ? undefined : Number(id),
  }
}
