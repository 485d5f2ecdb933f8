import { dehydrate, effect, hydrate, infiniteQuery, poll, query, queryFamily } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  byHand,
  history,
  httpError,
  makeStore,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

const append = (dog) => (dogs) => [...dogs, dog]
const upsert = (dog) => (dogs) => (dogs.includes(dog) ? dogs : [...dogs, dog])

async function kennel({ kind = query, change = append, ...options } = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = makeStore(() => ({
    dogs: kind(read),
    add: effect(write, { optimistic: (dog, { state, patch }) => patch(state.dogs, change(dog)), ...options }),
  }))
  store.now.dogs.watch()
  await advance()
  await read.last().resolve(['Rex'])
  await advance(200)
  return { store, read, write, dogs: () => store.now.dogs }
}

/** Each way in which the value `['Rex', 'Bo', 'Max']` can reach a store while the write of Bo is in flight. */
const SOURCES = {
  'a fetch': async ({ dogs, read }) => {
    dogs().trigger()
    await advance()
    await read.last().resolve(['Rex', 'Bo', 'Max'])
  },
  'a push': ({ dogs }) => dogs().update((list) => upsert('Max')(upsert('Bo')(list))),
  'a hand-over': async ({ store }) => {
    const server = makeStore(() => ({ dogs: query(() => ['Rex', 'Bo', 'Max']) }))
    await server.now.dogs.load()
    hydrate(store, dehydrate(server))
  },
}

describe.each(Object.entries(SOURCES))('%s that overlaps a write', (_name, bring) => {
  async function overlap(options?) {
    const app = await kennel(options)
    await advance(60_000)
    const shown = history(app.store, (s) => s.dogs.value?.join())
    app.store.now.add.trigger('Bo')
    await advance(10)
    await bring(app)
    return { ...app, shown }
  }

  it('waits, and is asked for again if the write succeeds', async () => {
    const { read, write, shown } = await overlap()
    const reads = read.calls.length
    await write.last().resolve()
    expect([shown, read.calls.length]).toEqual([['Rex', 'Rex,Bo'], reads + 1])
    await read.last().resolve(['Rex', 'Bo', 'Max'])
    expect(shown.at(-1)).toBe('Rex,Bo,Max')
  })

  it.each([
    [422, 0],
    [500, 1],
  ])('shows once the write has failed with %i, which costs %i requests', async (status, requests) => {
    const { read, write, dogs } = await overlap()
    const reads = read.calls.length
    await write.last().reject(httpError(status))
    expect([dogs().value, read.calls.length]).toEqual([['Rex', 'Bo', 'Max'], reads + requests])
  })

  it('shows at once if the write is repeatable', async () => {
    const { shown } = await overlap({ change: upsert, repeatable: true })
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Max'])
  })
})

it('a push shows over a write that has succeeded', async () => {
  const { store, write, dogs } = await kennel({ change: (dog) => () => [dog] })
  store.now.add.trigger('mine')
  await write.last().resolve()
  dogs().update(() => ['theirs'])
  expect(dogs().value).toEqual(['theirs'])
})

it.each([401, 429, 503])('a write that was turned away with %i holds no reply back', async (status) => {
  const { store, read, write, dogs } = await kennel({ retry: () => true, retryDelay: () => 600_000 })
  store.now.add.trigger('Bo')
  await write.last().reject(httpError(status))
  const refreshed = track(dogs().trigger())
  await advance()
  await read.last().resolve(['Rex', 'Max'])
  expect([refreshed.value, dogs().status]).toEqual([['Rex', 'Max', 'Bo'], 'success'])
})

it('a refresh ends after 5 s behind a write that hangs, with the change showing once', async () => {
  const { store, read, dogs } = await kennel()
  store.now.add.trigger('Bo')
  const refreshed = track(dogs().trigger())
  await advance()
  await read.last().resolve(['Rex', 'Bo'])
  await advance(4999)
  expect(dogs().status).toBe('loading')
  await advance(1)
  expect([refreshed.value, dogs().status]).toEqual([['Rex', 'Bo'], 'success'])
})

it('a call that is cancelled after it was sent causes a refetch', async () => {
  const { store, read } = await kennel()
  store.now.add.trigger('Bo')
  await advance()
  store.now.add.cancel()
  await advance()
  expect(read.calls.length).toBe(2)
})

it('a reply that was on its way gets a repeatable change that has succeeded meanwhile', async () => {
  const { store, read, write, dogs } = await kennel({ change: upsert, repeatable: true })
  dogs().trigger()
  await advance()
  store.now.add.trigger('Bo')
  await write.last().resolve()
  await read.calls[1].resolve(['Rex', 'Max'])
  expect(dogs().value).toEqual(['Rex', 'Max', 'Bo'])
})

it('a fetcher that builds on `previous` never gets an optimistic change there', async () => {
  const replies = byHand()
  const gather = async ({ previous = [] }) => [...previous, ...(await replies())]
  const { store, write, dogs } = await kennel({
    kind: (read) => poll((context) => (context.previous ? gather(context) : read())),
  })
  store.now.add.trigger('Bo?')
  await write.last().resolve()
  for (const _ask of [1, 2]) {
    await replies.last().resolve(['Bo'])
    await advance(200)
  }
  expect(dogs().value).toEqual(['Rex', 'Bo'])
})

it('two overlapping edits of one row both stay, in whichever order the server takes them', async () => {
  const row = { title: 'old', isDone: false }
  const store = makeStore(() => ({
    row: query(async () => ({ ...row })),
    edit: effect(({ change, lag }) => sleep(lag).then(() => ({ ...Object.assign(row, change) })), {
      populate: (saved, _input, { state, patch }) => patch(state.row, () => saved),
    }),
  }))
  store.now.row.watch()
  await advance()
  store.now.edit.trigger({ change: { title: 'new' }, lag: 300 })
  store.now.edit.trigger({ change: { isDone: true }, lag: 100 })
  await advance(1000)
  expect(store.now.row.value).toEqual({ title: 'new', isDone: true })
})

it('invalidating one key of a family reaches it under every key of the dependencies, and no other', async () => {
  const asked = []
  const store = makeStore(() => ({
    language: 'en',
    dog: queryFamily(
      async (id, { deps }) => asked.push(`${deps} ${id}`),
      (s) => [s.language],
    ),
  }))
  for (const id of [1, 2]) store.now.dog.at(id).watch()
  for (const step of [
    () => store.setState({ language: 'fr' }),
    () => store.now.dog.at(1).markStale(),
    () => store.setState({ language: 'en' }),
  ]) {
    await advance()
    step()
  }
  await advance()
  expect(asked).toEqual(['en 1', 'en 2', 'fr 1', 'fr 2', 'fr 1', 'en 1'])
})

it('a query stops waiting for a streamed load that it has once given up on', async () => {
  const server = makeStore(() => ({ dogs: query(byHand(), undefined, { timeout: Infinity }) }))
  server.now.dogs.load()
  let reads = 0
  const store = makeStore(() => ({ dogs: query(async () => ++reads) }))
  hydrate(store, dehydrate(server, { pending: true }))
  store.now.dogs.watch()
  await advance(30_000)
  store.now.dogs.markStale()
  await advance()
  expect(store.now.dogs.value).toBe(2)
})

it('a fresh value is loaded as a promise that React can read at once', async () => {
  const { dogs } = await kennel()
  const loaded = dogs().load()
  expect([loaded.status, loaded.value, await loaded]).toEqual(['fulfilled', ['Rex'], ['Rex']])
})

describe('a list of pages by offset', () => {
  async function paged(change) {
    const rows = [1, 2, 3, 4, 5]
    const store = makeStore(() => ({
      list: infiniteQuery({
        firstCursor: 0,
        fetch: async ({ cursor }) => rows.slice(cursor, cursor + 2),
        nextCursor: (page, { cursor }) => (page.length === 2 ? cursor + 2 : null),
      }),
      edit: effect(async () => rows.splice(0, Infinity, ...change(rows)), {
        optimistic: (_input, { state, patch }) =>
          patch(state.list, ([first, ...rest]) => [change(first), ...rest]),
      }),
    }))
    await store.now.list.load()
    return { rows, store }
  }

  it.each([
    ['removed', (rows) => rows.filter((row) => row !== 1)],
    ['put first', (rows) => [0, ...rows]],
    ['put last', (rows) => [...rows, 6]],
  ])('neither skips nor repeats a row after a write has %s one', async (_name, change) => {
    const { rows, store } = await paged(change)
    await store.now.edit.trigger()
    while (store.now.list.hasNext) await store.now.list.loadNext()
    expect(store.now.list.value.flat()).toEqual(rows)
  })

  it('is refreshed too if it is old when a reader comes just after a call for more', async () => {
    const { rows, store } = await paged((same) => same)
    await advance(60_000)
    rows[0] = 'new'
    store.now.list.loadNext()
    store.now.list.watch()
    await advance()
    expect(store.now.list.value.flat()).toEqual(['new', 2, 3, 4])
  })
})

describe('a patch of a family', () => {
  async function board(initial?) {
    const [read, write] = [byHand(), byHand()]
    const store = makeStore(() => ({
      cards: queryFamily(read),
      add: effect(write, {
        optimistic: (tag, { state, patch }) =>
          patch(state.cards, (list, filter) => (filter.tags.includes(tag) ? [...list, tag] : list), {
            initial,
          }),
      }),
    }))
    const list = (...tags) => store.now.cards.at({ tags })
    return { store, read, write, list }
  }

  it('reaches each entry with its key, and goes from all of them if the call is refused', async () => {
    const { store, write, list } = await board()
    for (const tag of ['home', 'work']) list(tag).setValue(['old'])
    store.now.add.trigger('work')
    expect([list('home').value, list('work').value]).toEqual([['old'], ['old', 'work']])
    await write.last().reject(httpError(422))
    expect(list('work').value).toEqual(['old'])
  })

  it('reaches an entry that is made while the call is unsent, and none that is made after it', async () => {
    const { store, read, write, list } = await board()
    store.now.add.trigger('work', { delay: 1000 })
    list('work').watch()
    await advance()
    await read.last().resolve(['old'])
    expect(list('work').value).toEqual(['old', 'work'])
    await advance(1000)
    await write.last().resolve()
    list('work', 'home').setValue(['old'])
    expect([list('work').value, list('work', 'home').value]).toEqual([['old', 'work'], ['old']])
  })

  it('builds on `initial` where there is no value, which is never handed over and stays stale', async () => {
    const { store, read, write, list } = await board([])
    store.now.add.trigger('work')
    expect(list('work').value).toEqual(['work'])
    await write.last().resolve()
    expect([list('work').value, dehydrate(store)]).toEqual([['work'], {}])
    list('work').watch()
    await advance()
    await read.last().resolve(['old', 'work'])
    expect(list('work').value).toEqual(['old', 'work'])
  })
})
