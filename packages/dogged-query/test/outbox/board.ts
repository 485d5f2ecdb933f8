import { connection, disposeQueries, effect, query, queryFamily } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { advance, httpError, makeStore, sleep, viaApi } from '../connection/harness.js'
import { createStorage } from './kennel.js'

export const LATENCY = 20

/** A server of cards that picks their ids, honours idempotency keys, and checks the revision of each edit. */
function createServer() {
  const replies = new Map()
  const server = {
    /** A write fails with whatever this gives for its line in `requests`. */
    fault: undefined,
    cards: [],
    requests: [],
    applied: [],
    reads: [],
    find(id) {
      const card = server.cards.find((one) => one.id === id)
      if (!card) throw httpError(404)
      return card
    },
    async read(line, answer) {
      server.reads.push(line)
      const reply = structuredClone(answer())
      await sleep(LATENCY / 2)
      return reply
    },
    async write(line, { idempotencyKey }, apply) {
      server.requests.push(line)
      await sleep(LATENCY / 2)
      const error = await server.fault?.(line)
      if (error) throw error
      if (!replies.has(idempotencyKey)) {
        replies.set(idempotencyKey, structuredClone(apply()))
        server.applied.push(line)
      }
      await sleep(LATENCY / 2)
      return replies.get(idempotencyKey)
    },
  }
  return server
}

/** An app with a list of cards, whose writes go through an outbox unless `isStored` is false. */
export function createBoard({ isStored = true, cards = [], records = {} } = {}) {
  const server = createServer()
  const storage = createStorage(records)
  server.cards = cards.map((id) => ({ id, title: '', revision: 1 }))

  const create = ({ title }, context) =>
    server.write(`create ${title}`, context, () => {
      server.cards.push({ id: server.cards.length + 1, title, revision: 1 })
      return server.cards.at(-1)
    })

  function rename({ id, title, revision = 1 }, context) {
    const ifMatch = context.previous?.revision ?? revision
    return server.write(`rename ${id} ${title}`, context, () => {
      const card = server.find(id)
      if (card.revision !== ifMatch) throw httpError(412)
      return Object.assign(card, { title, revision: ifMatch + 1 })
    })
  }

  const comment = ({ on, text }, context) =>
    server.write(`comment ${on.cards[0]} ${text}`, context, () => ({ on: server.find(on.cards[0]).id }))

  function open(options = {}) {
    const told = []
    const outbox = isStored ? createOutbox({ name: 'board', storage }) : undefined
    const shared = (name) => ({
      outbox,
      retry: false,
      onError: (error) => told.push(`${name}: ${error.status ?? error.message}`),
      ...options[name],
    })
    const store = makeStore(
      () => ({
        opened: options.opened,
        api: connection(),
        list: query(() => server.read('list', () => server.cards), undefined, { lazy: false }),
        card: queryFamily({ fetch: (id) => server.read(`card ${id}`, () => server.find(id)) }),
        heading: query({
          deps: (state) => [state.opened],
          fetch: ({ deps: [id] }) => server.read(`heading ${id}`, () => server.find(id).title),
        }),
        create: effect(create, {
          creates: { id: (card) => card.id, savedId: (saved) => saved.id },
          subject: (card) => card.id,
          optimistic(card, { state, patch }) {
            patch(state.list, (list) => [...list, card])
            patch(state.card.at(card.id), (one) => one, { initial: card })
          },
          invalidates: (_card, state) => [state.list],
          ...shared('create'),
        }),
        rename: effect(rename, {
          subject: ({ id }) => `card:${id}`,
          optimistic({ id, title }, { state, patch }) {
            patch(state.list, (list) => list.map((card) => (card.id === id ? { ...card, title } : card)))
            patch(state.card.at(id), (card) => ({ ...card, title }))
          },
          ...shared('rename'),
        }),
        comment: effect(comment, { subject: ({ on }) => `card:${on.cards[0]}`, ...shared('comment') }),
      }),
      { ...viaApi, owner: () => 'ann' },
    )
    return {
      store,
      told,
      get now() {
        return store.now
      },
      titles: () => store.now.list.value?.map(({ title }) => title),
      parked: () => ['create', 'rename', 'comment'].flatMap((name) => store.now[name].parked.map(() => name)),
      comment: (id, text, more?) => store.now.comment.trigger({ on: { cards: [id] }, text }, more),
      async close() {
        disposeQueries(store)
        await advance(10)
      },
    }
  }

  /** Opens a tab and lets its list load. */
  async function load(options?) {
    const tab = open(options)
    await advance(100)
    return tab
  }

  return { server, storage, open, load }
}
