import type { StateCreator } from 'zustand'
import type { Kennel } from '.'

export interface RouteSlice {
  page: 'kennel' | 'clock'
  selectedId: number | undefined
}

export const links = {
  kennel: '#/',
  clock: '#/clock',
  dog: (id: number): string => `#/dogs/${id}`,
}

function readRoute(): RouteSlice {
  const id = /^#\/dogs\/(\d+)$/.exec(location.hash)?.[1]
  return {
    page: location.hash === links.clock ? 'clock' : 'kennel',
    selectedId: id === undefined ? undefined : Number(id),
  }
}

export const createRouteSlice: StateCreator<Kennel, [], [], RouteSlice> = readRoute

export function followAddressBar(setRoute: (route: RouteSlice) => void): void {
  addEventListener('hashchange', () => setRoute(readRoute()))
}
