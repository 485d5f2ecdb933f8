import { disposeQueries, effect, query, queryFamily, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  history,
  httpError,
  makeStore,
  withFakeClock,
} from '../connection/harness.js'
import { createStorage } from '../outbox/kennel.js'

withFakeClock()

/** A list for each breed, and a write that shows `Bo?` until the server's reply takes its place. */
async function openKennel({ isLoaded = true, ...options } = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = makeStore(() => ({
    breed: 'collie',
    dogs: query(read, (state) => [state.breed]),
    add: effect(write, {
      optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, `${name}?`]),
      populate: (saved, _name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, saved]),
      ...options,
    }),
  }))
  store.now.dogs.watch()
  await advance()
  if (isLoaded) await read.last().resolve(['Rex'])
  const add = async (...names) => {
    for (const name of names) store.now.add.trigger(name)
    await advance()
  }
  return { store, read, write, add, shown: history(store, (state) => state.dogs.value?.join()) }
}

it('the reply takes the place of the optimistic change in one update, with no refetch, and is what is saved', async () => {
  const { store, read, write, add, shown } = await openKennel()
  const { updatedAt } = store.now.dogs
  await add('Bo')
  await advance(1000)
  await write.last().resolve('Bo')
  expect(shown).toEqual(['Rex', 'Rex,Bo?', 'Rex,Bo'])
  expect(read.calls).toHaveLength(1)
  expect(store.now.dogs.toJSON().entries).toMatchObject([{ value: ['Rex', 'Bo'], updatedAt }])
})

it('onSuccess sees the populated value, and populate the state that the call began with', async () => {
  const seen = []
  const { store, write, add } = await openKennel({
    populate: (saved, name, { state, patch }) => {
      seen.push([saved, name, state.visits])
      patch(state.dogs, () => [saved])
    },
    onSuccess: (_saved, _name, state) => seen.push(state.dogs.value),
  })
  store.setState({ visits: 1 })
  await add('bo')
  store.setState({ visits: 2 })
  await write.last().resolve('Bo')
  expect(seen).toEqual([['Bo', 'bo', 1], ['Bo']])
})

it('it is not called for a failure, a cancelled call or one from before a logout', async () => {
  const populate = vi.fn()
  const { store, write, add } = await openKennel({ populate })
  await add('Al')
  await write.last().reject(httpError(422))
  for (const abort of [store.now.add.cancel, () => resetQueries(store)]) {
    await add('Bo')
    abort()
    await write.last().resolve('Bo')
  }
  expect(populate).not.toHaveBeenCalled()
})

it.each([true, false])(
  'it writes to the key that the call began under (optimistic: %s)',
  async (isOptimistic) => {
    const { store, read, write, add } = await openKennel(isOptimistic ? {} : { optimistic: undefined })
    await add('Bo')
    store.setState({ breed: 'pug' })
    await advance()
    await read.last().resolve(['Pip'])
    await write.last().resolve('Bo')
    expect(store.now.dogs.value).toEqual(['Pip'])
    store.setState({ breed: 'collie' })
    await advance()
    expect([store.now.dogs.value, read.calls.length]).toEqual([['Rex', 'Bo'], 2])
  },
)

it("it reaches a family's entry that the result names", async () => {
  const store = makeStore(() => ({
    dog: queryFamily(async (id) => ({ id, name: 'Rex' })),
    rename: effect(async (name) => ({ id: 7, name }), {
      populate: (saved, _name, { state, patch }) => patch(state.dog.at(saved.id), () => saved),
    }),
  }))
  await Promise.all([store.now.dog.at(7).load(), store.now.dog.at(8).load()])
  await store.now.rename.trigger('Bo')
  expect([7, 8].map((id) => store.now.dog.at(id).value.name)).toEqual(['Bo', 'Rex'])
})

describe('what the call patched goes stale, and keeps its change until the refetch,', () => {
  it('when there is no result', async () => {
    const { read, write, add, shown } = await openKennel()
    await add('Bo')
    await write.last().resolve(undefined)
    await read.calls[1].resolve(['Rex', 'Bo'])
    expect(shown).toEqual(['Rex', 'Rex,Bo?', 'Rex,Bo'])
  })

  it('when populate throws', async () => {
    const reports = captureReports()
    const { store, read, write, add } = await openKennel({ populate: (saved) => saved.dog.name })
    await add('Bo')
    await write.last().resolve({})
    expect([store.now.add.status, store.now.dogs.value]).toEqual(['success', ['Rex', 'Bo?']])
    expect([read.calls.length, reports.length]).toEqual([2, 1])
  })

  it('after a reload', async () => {
    const storage = createStorage()
    const before = await openKennel({ outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }) })
    await before.add('Bo')
    disposeQueries(before.store)
    const populate = vi.fn()
    const { store, read, write } = await openKennel({
      outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }),
      populate,
    })
    await write.last().resolve('Bo')
    await read.last().resolve(['Rex', 'Bo'])
    expect([store.now.dogs.value, populate.mock.calls]).toEqual([['Rex', 'Bo'], []])
  })
})

describe('with overlapping calls', () => {
  it.each([
    [
      [0, 1, 2],
      ['Rex,A,B?,C?', 'Rex,A,B,C?'],
    ],
    [
      [2, 1, 0],
      ['Rex,A?,B?,C', 'Rex,A?,B,C'],
    ],
    [
      [1, 2, 0],
      ['Rex,A?,B,C?', 'Rex,A?,B,C'],
    ],
  ])(
    'each result shows at once, in the place of its call, when they come in the order %j',
    async (order, steps) => {
      const { store, read, write, add, shown } = await openKennel()
      await add('A', 'B', 'C')
      for (const index of order) await write.calls[index].resolve(write.calls[index].input)
      expect(shown.slice(4)).toEqual([...steps, 'Rex,A,B,C'])
      // The server may have applied them in another order, so the query asks.
      expect([store.now.dogs.toJSON().entries[0].value.join(), read.calls.length]).toEqual(['Rex,A,B,C', 2])
    },
  )

  const replacing = {
    optimistic: undefined,
    populate: (saved, _name, { state, patch }) => patch(state.dogs, () => [saved]),
  }

  it("the later call ends on top when the earlier one's result comes late", async () => {
    const { write, add, shown } = await openKennel(replacing)
    await add('A', 'B')
    await write.calls[1].resolve('B')
    await write.calls[0].resolve('A')
    expect(shown).toEqual(['Rex', 'B'])
  })

  it('a late result does not go over a value that was fetched after the later call', async () => {
    const { store, read, write, add } = await openKennel(replacing)
    await add('A', 'B')
    await write.calls[1].resolve('B')
    store.now.dogs.trigger()
    await advance()
    await read.last().resolve(['B'])
    await write.calls[0].resolve('A')
    expect([store.now.dogs.value, store.now.dogs.isFetching]).toEqual([['B'], true])
  })

  it("the later call's result is saved once the earlier one has failed", async () => {
    const { store, write, add } = await openKennel()
    await add('A', 'B')
    await write.calls[1].resolve('B')
    await write.calls[0].reject(httpError(422))
    expect(store.now.dogs.toJSON().entries[0].value).toEqual(['Rex', 'B'])
  })
})

describe('a result is newer than a fetch that began before it settled:', () => {
  it.each([true, false])('that reply never shows (optimistic: %s)', async (isOptimistic) => {
    const { store, read, write, add, shown } = await openKennel(isOptimistic ? {} : { optimistic: undefined })
    await add('Bo')
    store.now.dogs.trigger()
    await advance()
    await write.last().resolve('Bo')
    await read.calls[1].resolve(['Rex'])
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
    await read.last().resolve(['Rex', 'Bo'])
    expect([shown.at(-1), shown.lastIndexOf('Rex'), store.now.dogs.status]).toEqual(['Rex,Bo', 0, 'success'])
  })

  it('a first load asks again, and the change shows once', async () => {
    const { read, write, add, shown } = await openKennel({ isLoaded: false })
    await add('Bo')
    await write.last().resolve('Bo')
    await read.calls[0].resolve(['Rex', 'Bo'])
    await read.calls[1].resolve(['Rex', 'Bo'])
    expect(shown).toEqual([undefined, 'Rex,Bo'])
  })
})
