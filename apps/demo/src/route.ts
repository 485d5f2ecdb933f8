import type { DogId } from '../protocol/dogs'

export interface Route {
  page: 'kennel' | 'clock'
  selectedId: DogId | undefined
}

export const links = {
  kennel: '#/',
  clock: '#/clock',
  dog: (id: DogId): string => `#/dogs/${id}`,
}

/** What a dog goes by until the server has given it a number. */
export function temporaryId(): string {
  return `new-${crypto.randomUUID()}`
}

export function readRoute(): Route {
  const [, number, temporary] = /^#\/dogs\/(?:(\d+)|(new-[\w-]+))$/.exec(location.hash) ?? []
  return {
    page: location.hash === links.clock ? 'clock' : 'kennel',
    selectedId: number === undefined ? temporary : Number(number),
  }
}
