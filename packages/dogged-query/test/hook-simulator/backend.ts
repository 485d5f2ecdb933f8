import { connection, effect, field, poll, queries, query, queryFamily } from 'dogged-query'
import { createStore } from 'zustand/vanilla'
import { sleep } from '../support/clock'
import { statusError } from '../support/fetchers'

/** A server whose every value says what it answers, as `name/breed/id#version`, and a store that reads it. */
export function createBackend({ defaults, hasConnection }) {
  const server = { status: 200, latency: 20, version: 0, requests: [] as string[] }

  async function ask(path: string) {
    const { status, latency, version } = server
    server.requests.push(path)
    if (latency) await sleep(latency)
    if (status !== 200) throw statusError(status)
    return `${path}#${version}`
  }

  const byBreed = (name: string) => ({
    deps: (s) => [s.breed],
    fetch: ({ deps: [breed] }) => ask(`${name}/${breed}`),
  })
  const list = field('list', query(byBreed('list')))
  const fields = {
    list,
    gated: field('gated', query({ ...byBreed('gated'), enabled: (s) => s.isOpen })),
    news: field('news', poll({ ...byBreed('news'), interval: 2000 })),
    derived: field(
      'derived',
      query({ deps: () => [list], fetch: ({ deps: [from] }) => ask(`derived/${from.split(/[/#]/)[1]}`) }),
    ),
    dog: field(
      'dog',
      queryFamily({ deps: (s) => [s.breed], fetch: (id, { deps: [breed] }) => ask(`dog/${breed}/${id}`) }),
    ),
  }
  const write = field(
    'write',
    effect(() => ask('write'), {
      optimistic: (_input, { patch }) => patch(fields.dog.at(1), (value) => `${value}+`),
      invalidates: () => [list, fields.dog],
    }),
  )
  const store = createStore(
    queries(() => ({ breed: 'collie', selected: 1, isOpen: false }), {
      ...defaults,
      ...(hasConnection && { connection: field('api', connection()) }),
    }),
  )
  return { server, store, fields, write }
}
