import {
  connection,
  dehydrate,
  effect,
  infiniteQuery,
  poll,
  query,
  queryFamily,
  resetQueries,
} from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  history,
  httpError,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

const append = (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name])

/** A list that shows Rex, and a write that adds to it. `shown` is every list that a reader has seen. */
async function kennel({ loaded = true, follows = true, make = query, ...options } = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = makeStore(() => ({
    breed: 'collie',
    add: effect(write, { optimistic: append, ...options }),
    dogs: make(read, (state) => (follows ? [state.breed, state.add] : [state.breed])),
  }))
  const stop = store.now.dogs.watch()
  await advance()
  if (loaded) await read.last().resolve(['Rex'])
  const add = async (name) => {
    const call = track(store.now.add.trigger(name))
    await advance()
    return call
  }
  const refetch = async () => {
    store.now.dogs.markStale()
    await advance()
    return read.last()
  }
  return {
    store,
    read,
    write,
    add,
    refetch,
    stop,
    shown: history(store, (state) => state.dogs.value?.join()),
  }
}

describe('one change', () => {
  it('shows as soon as the write is triggered', async () => {
    const { store } = await kennel()
    store.now.add.trigger('Bo')
    expect(store.now.dogs).toMatchObject({ value: ['Rex', 'Bo'], status: 'success' })
  })

  it('is kept after a success until a later fetch replaces it', async () => {
    const { read, write, add, shown } = await kennel()
    const call = await add('Bo')
    await write.last().resolve('saved')
    expect(call.value).toBe('saved')
    await read.last().resolve(['Rex', 'Bo (saved)'])
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo (saved)'])
  })

  it('is kept while that fetch fails', async () => {
    const { store, read, write, add } = await kennel()
    await add('Bo')
    await write.last().resolve()
    await read.last().reject(httpError(404))
    expect(store.now.dogs).toMatchObject({ status: 'error', value: ['Rex', 'Bo'] })
  })

  it('is taken back on a failure, before onError runs, leaving the very same value', async () => {
    const seen = []
    const { store, write, add } = await kennel({
      onError: (_error, _name, state) => seen.push(state.dogs.value),
    })
    const before = store.now.dogs.value
    await add('Bo')
    await write.last().reject(httpError(422))
    expect(seen).toEqual([['Rex']])
    expect(store.now.dogs.value).toBe(before)
  })

  it('stays through the retries of its write', async () => {
    const { write, add, shown } = await kennel({ retry: 2 })
    await add('Bo')
    await write.last().reject(httpError(500))
    await write.last().reject(httpError(500))
    await advance(1000)
    await write.last().resolve()
    expect(shown).toEqual(['Rex', 'Rex,Bo'])
  })

  it('keeps its identity while other fields change', async () => {
    const { store, add, refetch } = await kennel()
    await add('Bo')
    const { value } = store.now.dogs
    await refetch()
    expect(store.now.dogs.value).toBe(value)
  })

  it('is not handed to the fetcher as previous', async () => {
    const { add, refetch } = await kennel()
    await add('Bo')
    expect((await refetch()).previous).toEqual(['Rex'])
  })

  it('is saved once it has succeeded, and not before', async () => {
    const { store, write, add } = await kennel()
    await add('Bo')
    expect(JSON.stringify(store.now)).not.toContain('Bo')
    await write.last().resolve()
    expect(store.now.dogs.toJSON().entries.map((entry) => entry.value)).toEqual([['Rex', 'Bo']])
    expect(JSON.stringify(dehydrate(store))).toContain('Bo')
  })

  it('stays with the key that it was made under', async () => {
    const { store, read, add } = await kennel()
    await add('Bo')
    store.setState({ breed: 'pug' })
    await advance()
    await read.last().resolve(['Pip'])
    expect(store.now.dogs.value).toEqual(['Pip'])
    store.setState({ breed: 'collie' })
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('outlives gcTime while its write is pending and nobody reads', async () => {
    const { store, add, stop } = await kennel()
    await add('Bo')
    stop()
    store.setState({ breed: 'pug' })
    await advance(600_000)
    store.setState({ breed: 'collie' })
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('lies over a value set by hand, and is not baked into it', async () => {
    const { store, write, add } = await kennel()
    await add('Bo')
    store.now.dogs.setValue((dogs) => ['Ace', ...dogs])
    expect(store.now.dogs.value).toEqual(['Ace', 'Rex', 'Bo'])
    await write.last().reject(httpError(422))
    expect(store.now.dogs.value).toEqual(['Ace', 'Rex'])
  })

  it('gives way to the value that onSuccess sets, without showing twice', async () => {
    const { write, add, shown } = await kennel({
      follows: false,
      onSuccess: (dogs, _name, state) => state.dogs.setValue(dogs),
    })
    await add('Bo')
    await write.last().resolve(['Rex', 'Bo (saved)'])
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo (saved)'])
  })

  it('shows once when onSuccess adds the result with an updater', async () => {
    const { write, add, shown } = await kennel({
      follows: false,
      onSuccess: (dog, _name, state) => state.dogs.setValue((dogs) => [...dogs, dog]),
    })
    await add('Bo')
    await write.last().resolve('Bo (saved)')
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo (saved)'])
  })

  it('is forgotten at logout, and does not return when its write is answered', async () => {
    const { store, read, write, add } = await kennel()
    await add('Bo')
    resetQueries(store)
    await advance()
    await read.last().resolve(['Other'])
    await write.last().resolve()
    expect(store.now.dogs.value).toEqual(['Other'])
  })
})

describe('a reply that overlaps a write in flight', () => {
  it.each([
    ['with', ['Rex', 'Bo']],
    ['without', ['Rex']],
  ])('%s the write in it leaves the change on screen, once', async (_name, reply) => {
    const { read, write, add, refetch, shown } = await kennel()
    await add('Bo')
    await (await refetch()).resolve(reply)
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo'])
    expect(shown).toEqual(['Rex', 'Rex,Bo'])
  })

  it.each([
    ['began before the write and lands during it', ['read', 'write', 'reply', 'saved']],
    ['began before the write and lands after it', ['read', 'write', 'saved', 'reply']],
    ['began during the write and lands during it', ['write', 'read', 'reply', 'saved']],
    ['began during the write and lands after it', ['write', 'read', 'saved', 'reply']],
  ])(
    'and %s never hides or doubles the change, though the query does not follow the effect',
    async (_name, steps) => {
      for (const reply of [['Rex'], ['Rex', 'Bo']]) {
        const { store, read, write, add, refetch, shown } = await kennel({ follows: false })
        const act = {
          read: refetch,
          write: () => add('Bo'),
          reply: () => read.calls[1].resolve(reply),
          saved: () => write.last().resolve(),
        }
        for (const step of steps) await act[step]()
        await read.last().resolve(['Rex', 'Bo'])
        expect(shown).toEqual(['Rex', 'Rex,Bo'])
        expect(store.now.dogs.status).toBe('success')
      }
    },
  )

  it('is not lost when the write fails', async () => {
    const { store, read, write, add, refetch } = await kennel({ follows: false })
    await add('Bo')
    await (await refetch()).resolve(['Rex', 'Ace'])
    await write.last().reject(httpError(422))
    await read.last().resolve(['Rex', 'Ace'])
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['Rex', 'Ace'] })
  })

  it('is not timed out or retried while it is held', async () => {
    const { store, read, add, refetch } = await kennel()
    await add('Bo')
    await (await refetch()).resolve(['Rex'])
    await advance(120_000)
    expect(read.calls).toHaveLength(2)
    expect(store.now.dogs.lastFailure).toBeUndefined()
  })

  it('settles the promise of its run once the write has settled', async () => {
    const { store, read, write, add } = await kennel()
    await add('Bo')
    const run = track(store.now.dogs.trigger())
    await advance()
    await read.last().resolve(['Rex'])
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo'])
    expect(run.value).toEqual(['Rex', 'Bo'])
  })

  it('does not double the change when it is the first value', async () => {
    const { read, write, add, shown } = await kennel({ loaded: false })
    await add('Bo')
    await read.last().resolve(['Rex', 'Bo'])
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo'])
    expect(shown).toEqual([undefined, 'Rex,Bo'])
  })

  it('does not double or hide the change when a poll brings it', async () => {
    const { store, read, write, add, shown } = await kennel({ make: poll, follows: false })
    await advance(200)
    await add('Bo')
    await read.last().resolve(['Rex', 'Bo'])
    await advance(200)
    await write.last().resolve()
    await advance(200)
    await read.last().resolve(['Rex', 'Bo', 'Cy'])
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Cy'])
    expect(store.now.dogs.status).toBe('success')
  })

  it('does not deadlock a connection with room for one request', async () => {
    const [read, write] = [byHand(), byHand()]
    const store = makeStore(
      () => ({
        api: connection({ concurrency: 1 }),
        add: effect(write, { optimistic: append }),
        dogs: query(read, undefined, { initialValue: ['Rex'] }),
      }),
      viaApi,
    )
    store.now.dogs.trigger()
    await advance()
    store.now.add.trigger('Bo')
    await advance()
    await read.last().resolve(['Rex', 'Ace'])
    expect(write.calls).toHaveLength(1)
  })
})

describe('overlapping changes', () => {
  it.each([
    [0, 'Rex,Cy'],
    [1, 'Rex,Bo'],
  ])('lose only the one whose write fails (write %i)', async (failing, left) => {
    const { write, add, shown } = await kennel()
    await add('Bo')
    await add('Cy')
    await write.calls[failing].reject(httpError(422))
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Cy', left])
  })

  it('keep their order when the second write succeeds first', async () => {
    const { read, write, add, shown } = await kennel()
    await add('Bo')
    await add('Cy')
    await write.calls[1].resolve()
    await read.last().resolve(['Rex', 'Cy'])
    await write.calls[0].resolve()
    await read.last().resolve(['Rex', 'Bo', 'Cy'])
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Cy'])
  })

  it('are told apart when their inputs are equal', async () => {
    const { store, write, add } = await kennel()
    await add('Bo')
    await add('Bo')
    await write.calls[0].reject(httpError(422))
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('all show at once when their writes are serial, and each shows once throughout', async () => {
    const { read, write, add, shown } = await kennel({ serial: true })
    await add('Bo')
    await add('Cy')
    expect(write.inputs()).toEqual(['Bo'])
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo', 'Cy'])
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo', 'Cy'])
    expect(shown).toEqual(['Rex', 'Rex,Bo', 'Rex,Bo,Cy'])
  })
})

describe('what can be patched', () => {
  it('includes several queries, an entry of a family and pages, all undone together', async () => {
    const write = byHand()
    const store = makeStore(() => ({
      count: query(() => 1),
      dog: queryFamily((id) => ({ id, name: 'Rex' })),
      pages: infiniteQuery(
        () => ['Rex'],
        () => [],
        { firstCursor: 0, nextCursor: () => null },
      ),
      rename: effect(write, {
        optimistic: (name, { state, patch }) => {
          patch(state.count, (count) => count + 1)
          patch(state.count, (count) => count * 10)
          patch(state.dog.at(1), (dog) => ({ ...dog, name }))
          patch(state.pages, (pages) => pages.map(() => [name]))
        },
      }),
    }))
    const nodes = ({ count, dog, pages }) => [count, dog.at(1), dog.at(2), pages]
    for (const node of nodes(store.now)) node.watch()
    await advance()
    const shown = history(store, (state) => nodes(state).map(({ value }) => value.name ?? value))
    store.now.rename.trigger('Bo')
    await advance()
    await write.last().reject(httpError(422))
    expect(shown).toEqual([
      [1, 'Rex', 'Rex', [['Rex']]],
      [20, 'Bo', 'Rex', [['Bo']]],
      [1, 'Rex', 'Rex', [['Rex']]],
    ])
  })

  it('does not double a change, or lose a page, when more is loaded after the write', async () => {
    const write = byHand()
    const store = makeStore(() => ({
      pages: infiniteQuery(
        ({ cursor }) => [`dog ${cursor}`],
        () => [],
        { firstCursor: 0, nextCursor: (_page, { cursor }) => cursor + 1 },
      ),
      add: effect(write, {
        optimistic: (name, { state, patch }) =>
          patch(state.pages, ([first, ...rest]) => [[name, ...first], ...rest]),
      }),
    }))
    store.now.pages.watch()
    await advance()
    store.now.add.trigger('Bo')
    await advance()
    await write.last().resolve()
    store.now.pages.loadNext()
    await advance()
    expect(store.now.pages.value).toEqual([['Bo', 'dog 0'], ['dog 1']])
  })

  it('shows over a reply that arrives while the write waits unsent', async () => {
    const [read, write] = [byHand(), byHand()]
    const store = makeStore(() => ({
      api: connection({ retryIntervals: [60_000], heartbeat: () => Promise.reject(networkError()) }),
      other: query(() => Promise.reject(networkError()), undefined, { ...viaApi, lazy: false }),
      add: effect(write, { ...viaApi, optimistic: append }),
      dogs: query(read),
    }))
    await advance()
    store.now.add.trigger('Bo')
    store.now.dogs.watch()
    await advance()
    await read.last().resolve(['Rex'])
    expect(write.calls).toEqual([])
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })
})

describe('a callback that throws', () => {
  it.each([
    [
      'optimistic',
      () => {
        throw new Error('broken change')
      },
    ],
    [
      'the updater',
      (_name, { state, patch }) =>
        patch(state.dogs, () => {
          throw new Error('broken change')
        }),
    ],
  ])('in %s is reported, and the write is still sent', async (_name, optimistic) => {
    const reports = captureReports()
    const { store, write, add } = await kennel({ optimistic })
    const call = await add('Bo')
    expect(store.now.dogs.value).toEqual(['Rex'])
    await write.last().resolve('saved')
    expect(call.value).toBe('saved')
    expect(reports.join()).toContain('broken change')
  })

  it('is what patching something other than a query amounts to', async () => {
    const reports = captureReports()
    const { add } = await kennel({ optimistic: (_name, { state, patch }) => patch(state.breed, () => 'pug') })
    await add('Bo')
    expect(reports.join()).toMatch(/patch/)
  })
})
