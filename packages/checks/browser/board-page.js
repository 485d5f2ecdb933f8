// A board of cards that can be written to offline. Tests reach it through `window.app`.

import {
  bindFields,
  connection,
  effect,
  fetchJson,
  field,
  queries,
  query,
  queryFamily,
  records,
} from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { saveQueries } from 'dogged-query/saving'
import { persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'

const ask = (path, init) => fetchJson(`${location.origin}/cards${path}`, init)

const api = field('api', connection({ retryIntervals: [200] }))
const outbox = createOutbox({ name: 'board' })
const kind = field(
  'kind',
  records((card) => card.id),
)
const holds = (value, { hold }) => hold(kind, value)
const cards = field('cards', query({ fetch: ({ signal }) => ask('', { signal }), holds }))
const comments = field(
  'comments',
  queryFamily({ fetch: (id, { signal }) => ask(`/${id}/comments`, { signal }) }),
)
const shared = { outbox, retry: false, subject: ({ id }) => id }

const writes = {
  create: effect(
    ({ title }, { signal, idempotencyKey }) =>
      ask('', { method: 'POST', json: { title }, signal, idempotencyKey }),
    {
      ...shared,
      creates: { id: (card) => card.id, savedId: (saved) => saved.id },
      optimistic: (card, { patch }) => patch(cards, (list) => [...list, card]),
      invalidates: () => [cards],
    },
  ),
  rename: effect(
    ({ id, title }, { signal, idempotencyKey, previous }) => {
      const headers = { 'if-match': `"${previous?.revision ?? 1}"` }
      return ask(`/${id}`, { method: 'PATCH', json: { title }, headers, signal, idempotencyKey })
    },
    {
      ...shared,
      optimistic: ({ id, title }, { patch }) => patch(kind.at(id), (card) => ({ ...card, title })),
      holds,
    },
  ),
  comment: effect(
    ({ id, text }, { signal, idempotencyKey }) =>
      ask(`/${id}/comments`, { method: 'POST', json: text, signal, idempotencyKey }),
    {
      ...shared,
      optimistic: ({ id, text }, { patch }) =>
        patch(comments.at(id), (list) => [...list, text], { initial: [] }),
      invalidates: ({ id }) => [comments.at(id)],
    },
  ),
  attach: effect(
    ({ id, photo }, { signal, idempotencyKey }) =>
      ask(`/${id}/photos/${photo.name}`, { method: 'PUT', body: photo, signal, idempotencyKey }),
    shared,
  ),
}
const fields = Object.fromEntries(Object.entries(writes).map(([name, write]) => [name, field(name, write)]))

const store = createStore(
  queries(
    persist(() => ({ opened: null }), { name: 'board' }),
    { connection: api, owner: () => 'ann' },
  ),
)
bindFields(store, ...Object.values(fields))

const app = {
  /** Each different list of rows that the page has shown, as their keys and titles. */
  shown: [],
  write: (name) => fields[name](store.getState()),
  parked: () =>
    Object.keys(fields).flatMap((name) =>
      app.write(name).parked.map(({ input }) => input.title ?? input.text ?? input.photo.name),
    ),
  ids: () => cards(store.getState()).value?.map(({ id }) => id),
  comments: () => comments(store.getState()).at(store.getState().opened).value,
  open(id) {
    store.setState({ opened: id })
    comments(store.getState()).at(id).watch()
  },
}

function look(state) {
  const rows = cards(state)
    .value?.map(({ id, title }) => `${kind(state).at(id).key} ${title}`)
    .join()
  if (rows !== app.shown.at(-1)) app.shown.push(rows)
}

saveQueries(store, { name: 'board' }).restored.then(async () => {
  const { opened } = store.getState()
  if (opened) app.open(opened)
  cards(store.getState()).watch()
  if (!app.ids()) await cards(store.getState()).load()
  look(store.getState())
  store.subscribe(look)
  window.app = app
})
