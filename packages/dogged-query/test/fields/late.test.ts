import { bindFields, effect, field, hydrate, markQueriesStale, query, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { describe, expect, it } from 'vitest'
import { devtools } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'
import { advance, byHand, captureReports, makeStore, START, withFakeClock } from '../connection/harness.js'
import { createStorage, EVERYONE, persisted, saveIn, stored, valuesSavedIn } from '../saving/storage.js'
import { installExtension } from '../store/redux-extension.js'

withFakeClock()

const formOf = (value, updatedAt = START - 1000) => ({
  doggedQuery: 1,
  entries: [{ key: '["collie"]', value, updatedAt }],
})

describe.each(['declared at creation', 'bound late'])('a query that is %s', (how) => {
  function kennel(wrap = (creator) => creator, options?) {
    const read = byHand()
    const add = effect(async () => {})
    const node = query({ deps: (s) => [s.breed, s.add], fetch: read, ...options })
    const isLate = how === 'bound late'
    const store = makeStore(
      wrap(() => ({ breed: 'collie', add, ...(!isLate && { dogs: node }) })),
      EVERYONE,
    )
    const select = isLate ? field('dogs', node) : (s) => s.dogs
    const dogs = () => select(store.now)
    const isRefetched = async () => {
      dogs().watch()
      await advance()
      return read.calls.length > 0
    }
    return { store, read, dogs, isRefetched }
  }

  describe.each([0, 20])('saved by an earlier release, in a storage that takes %i ms', (delay) => {
    async function reopened(state, options?) {
      const storage = createStorage(stored(state), delay)
      const opened = kennel((creator) => persisted(creator, storage, options))
      const saved = saveIn(opened.store)
      await advance(1000)
      return { ...opened, storage, saved }
    }

    it('shows its saved value, stale, and saves the next', async () => {
      const { dogs, read, saved, isRefetched } = await reopened({ dogs: formOf('saved') })
      expect([dogs().value, await isRefetched()]).toEqual(['saved', true])
      await read.last().resolve('new')
      await advance(1000)
      expect(valuesSavedIn(saved)).toEqual(['new'])
    })

    it('shows it when it is first used before the storage has answered', async () => {
      const { store, dogs } = kennel((creator) =>
        persisted(creator, createStorage(stored({ dogs: formOf('saved') }), delay)),
      )
      saveIn(store)
      dogs()
      await advance(delay)
      expect(dogs().value).toBe('saved')
    })

    it('stays saved while it is unused', async () => {
      const { store, saved } = await reopened({ dogs: formOf('saved') })
      store.setState({ breed: 'pug' })
      await advance(1000)
      expect(valuesSavedIn(saved)).toEqual(['saved'])
    })

    it.each([
      ['migrate renames', { version: 1, migrate: ({ hounds }) => ({ dogs: hounds }) }, 'hounds'],
      ['migrate drops', { version: 1, migrate: () => ({}) }, undefined],
    ])('has what is left when %s', async (_name, options, expected) => {
      const { dogs } = await reopened({ dogs: formOf('dogs'), hounds: formOf('hounds') }, options)
      expect(dogs().value).toBe(expected)
    })

    it('has nothing after a logout, in storage or after another read', async () => {
      const { store, dogs, storage, saved } = await reopened({ dogs: formOf('secret') })
      resetQueries(store)
      store.persist.rehydrate()
      await advance(1000)
      expect([dogs().value, storage.text.includes('secret'), valuesSavedIn(saved)]).toEqual([
        undefined,
        false,
        [],
      ])
    })

    it('costs one warning where an earlier release saved a plain field under its name', async () => {
      const reports = captureReports()
      const { dogs, saved } = await reopened({ dogs: ['Rex'] })
      expect(dogs().value).toBeUndefined()
      dogs().setValue('new')
      await advance(1000)
      expect([valuesSavedIn(saved), reports]).toEqual([['new'], [expect.stringContaining('"dogs"')]])
    })

    it('shows a hand-over rather than an older saved value', async () => {
      const { store, dogs, isRefetched } = await reopened({ dogs: formOf('saved', START - 60_000) })
      hydrate(store, { dogs: formOf('served', START) })
      expect([dogs().value, await isRefetched()]).toEqual(['served', false])
    })
  })

  describe('after a hand-over', () => {
    async function handedOver(options?) {
      const opened = kennel(undefined, options)
      hydrate(opened.store, { dogs: formOf('served') })
      await advance(10)
      return opened
    }

    it('shows that, over initialValue too, and fetches nothing', async () => {
      const { dogs, isRefetched } = await handedOver({ initialValue: 'seed' })
      expect([dogs().value, await isRefetched()]).toEqual(['served', false])
    })

    it('shows the later of two, in whichever order they come', async () => {
      const { store, dogs } = await handedOver()
      hydrate(store, { dogs: formOf('newest', START) })
      hydrate(store, { dogs: formOf('oldest', START - 5000) })
      expect(dogs().value).toBe('newest')
    })

    it.each([
      ['a write that it lists', (store) => store.now.add.trigger(), true],
      ['markQueriesStale', (store) => markQueriesStale(store), true],
      ['that with no refetch', (store) => markQueriesStale(store, { refetch: false }), true],
      [
        'a filter that picks it',
        (store) => markQueriesStale(store, { filter: ({ key }) => key[0] === 'collie' }),
        true,
      ],
      [
        'a filter that does not',
        (store) => markQueriesStale(store, { filter: ({ name }) => name === 'cats' }),
        false,
      ],
    ])('is stale, or not, after %s', async (_name, act, expected) => {
      const { store, dogs, isRefetched } = await handedOver()
      await act(store)
      await advance(10)
      expect([dogs().value, await isRefetched()]).toEqual(['served', expected])
    })

    it('is stale after a later write, though the clock of the server is ahead', async () => {
      const { store, isRefetched } = kennel()
      hydrate(store, { dogs: formOf('served', START + 2000) })
      await store.now.add.trigger()
      await advance(5000)
      expect(await isRefetched()).toBe(true)
    })

    it.each([
      ['a logout', resetQueries],
      ["Zustand's reset", (store) => store.setState(store.getInitialState(), true)],
    ])('has nothing after %s, even from a clock that is ahead', async (_name, reset) => {
      const { store, dogs } = await handedOver()
      reset(store)
      hydrate(store, { dogs: formOf('served') })
      hydrate(store, { dogs: formOf('from before', START + 5000) })
      await advance(10_000)
      expect(dogs().value).toBeUndefined()
    })
  })

  it("is reset by Zustand's reset, to a state that was taken before its first use", () => {
    const { store, dogs } = kennel(undefined, { initialValue: 'seed' })
    const initial = store.getInitialState()
    dogs().setValue('Rex')
    store.setState(initial, true)
    expect(dogs().value).toBe('seed')
  })

  it('changes key in an immer recipe', () => {
    const { store, dogs } = kennel(immer)
    dogs().setValue('Rex')
    store.setState((draft) => {
      draft.breed = 'pug'
    })
    expect(dogs().value).toBeUndefined()
    store.setState({ breed: 'collie' })
    expect(dogs().value).toBe('Rex')
  })

  it('travels in time, to before its first use too', async () => {
    const extension = installExtension()
    const { dogs } = kennel((creator) => devtools(creator, { enabled: true }))
    for (const value of ['Rex', 'Bo']) dogs().setValue(value)
    const shown = [0, -2, -1].map((step) => {
      extension.jumpTo(extension.log.at(step))
      return dogs().value
    })
    expect(shown).toEqual([undefined, 'Rex', 'Bo'])
  })
})

describe('an effect with an outbox', () => {
  function kennel(texts = new Map()) {
    const storage = {
      entries: async () => [...texts],
      set: async (key, text) => void texts.set(key, text),
      del: async (key) => void texts.delete(key),
    }
    const [outbox, write] = [createOutbox({ name: 'kennel', storage, owner: () => 'ann' }), byHand()]
    const dogs = field('dogs', query({ deps: () => [add], fetch: byHand(), initialValue: [] }))
    const add = field(
      'add',
      effect(write, { outbox, optimistic: (dog, { patch }) => patch(dogs, (held) => [...held, dog]) }),
    )
    return { store: makeStore(() => ({})), texts, outbox, write, dogs, add }
  }

  async function afterReload() {
    const { store, texts, add } = kennel()
    bindFields(store, add)
    add(store.now).trigger('Bo')
    await advance(100)
    return kennel(new Map(texts))
  }

  it('cannot be used before that is open', () => {
    const { store, add } = kennel()
    expect(() => add(store.now)).toThrow(/outbox of "add".*bindFields/)
  })

  it('resumes its stored calls, with their changes, once it is bound', async () => {
    const { store, add, dogs, write } = await afterReload()
    bindFields(store, add)
    await advance(100)
    expect([write.inputs(), dogs(store.now).value]).toEqual([['Bo'], ['Bo']])
  })

  it('resumes them on first use when only the outbox was bound', async () => {
    const { store, outbox, dogs, write } = await afterReload()
    bindFields(store, outbox)
    await advance(5000)
    expect(write.calls).toEqual([])
    dogs(store.now)
    await advance(1000)
    expect([write.inputs(), dogs(store.now).value]).toEqual([['Bo'], ['Bo']])
  })

  it('loses them to a logout before its first use', async () => {
    const { store, outbox, add, write, texts } = await afterReload()
    bindFields(store, outbox)
    resetQueries(store)
    await advance(1000)
    add(store.now)
    await advance(1000)
    expect([write.calls, [...texts.keys()]]).toEqual([[], ['kennel/logout']])
  })

  it.each(['add', 'outbox'])(
    'may come after a query that lists it, in bindFields with the %s',
    async (name) => {
      const reports = captureReports()
      const opened = kennel()
      bindFields(opened.store, opened.dogs, opened[name])
      await advance()
      expect([reports, opened.dogs(opened.store.now).value]).toEqual([[], []])
    },
  )
})
