import {
  connection,
  dehydrate,
  disposeQueries,
  effect,
  hydrate,
  infiniteQuery,
  query,
  queryFamily,
} from 'dogged-query'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  history,
  httpError,
  makeStore,
  START,
  withFakeClock,
} from '../connection/harness.js'
import { valuesIn } from './storage.js'

withFakeClock()

function kennel(read = byHand()) {
  const store = makeStore(() => ({ breed: 'collie', dogs: query(read, (state) => [state.breed]) }))
  return { store, read }
}

/** The saved form of a list of collies that arrived at this moment. */
function formOf(value) {
  const { store } = kennel()
  store.now.dogs.setValue(value)
  return store.now.dogs.toJSON()
}

const throughJson = (value) => JSON.parse(JSON.stringify(value))

describe('a saved form', () => {
  it('is a version and the key, value and time of each entry', async () => {
    const { store } = kennel()
    store.now.dogs.setValue(['Rex'])
    await advance(5)
    store.setState({ breed: 'pug' })
    store.now.dogs.setValue(['Pip'])
    expect(throughJson(store.now.dogs)).toEqual({
      doggedQuery: 1,
      entries: [
        { key: expect.stringContaining('collie'), value: ['Rex'], updatedAt: START },
        { key: expect.stringContaining('pug'), value: ['Pip'], updatedAt: START + 5 },
      ],
    })
  })

  it('holds no status or error, and no entry without a value', async () => {
    const { store, read } = kennel()
    store.now.dogs.watch()
    await advance()
    expect(throughJson(store.now.dogs)).toEqual({ doggedQuery: 1, entries: [] })
    await read.last().reject(httpError(404))
    expect(throughJson(store.now.dogs)).toEqual({ doggedQuery: 1, entries: [] })
  })

  it('of an effect or a connection holds nothing, and leaves the node working when written back', async () => {
    const reports = captureReports()
    const store = makeStore(() => ({ api: connection(), signIn: effect(async () => 'token') }))
    await store.now.signIn.trigger('password')
    expect(JSON.stringify(store.now)).not.toMatch(/token|password|status/)
    store.setState(throughJson(store.now), true)
    await expect(store.now.signIn.trigger()).resolves.toBe('token')
    expect(store.now.api.status).toBe('online')
    expect(reports).toEqual([])
  })
})

describe('a saved form written over a node', () => {
  it('is taken in as data, and the node lives on', async () => {
    const { store, read } = kennel()
    const { trigger } = store.now.dogs
    store.setState({ dogs: formOf(['Rex']) })
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['Rex'], updatedAt: START, trigger })
    trigger()
    await advance()
    await read.last().resolve(['Bo'])
    expect(store.now.dogs.value).toEqual(['Bo'])
  })

  it('is never what a subscriber finds in the field', () => {
    const { store } = kennel()
    const kinds = history(store, (state) => typeof state.dogs.trigger)
    store.setState({ dogs: formOf(['Rex']) })
    expect(kinds).toEqual(['function'])
  })

  it('replaces older data and never newer', async () => {
    const older = formOf(['older'])
    await advance(10)
    const { store } = kennel()
    store.now.dogs.setValue(['present'])
    await advance(10)
    store.setState({ dogs: older })
    expect(store.now.dogs.value).toEqual(['present'])
    // A saved form has only a date, which is trusted to within 30 s.
    await advance(30_000)
    store.setState({ dogs: formOf(['newer']) })
    expect(store.now.dogs.value).toEqual(['newer'])
  })

  it('shows under its own key only', () => {
    const { store } = kennel()
    store.setState({ breed: 'pug', dogs: formOf(['Rex']) })
    expect(store.now.dogs.value).toBeUndefined()
    store.setState({ breed: 'collie' })
    expect(store.now.dogs.value).toEqual(['Rex'])
  })

  it('does not keep a reply in flight from landing', async () => {
    const older = formOf(['saved'])
    const { store, read } = kennel()
    store.now.dogs.watch()
    await advance(10)
    store.setState({ dogs: older })
    expect(store.now.dogs.value).toEqual(['saved'])
    await advance()
    await read.last().resolve(['fetched'])
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['fetched'] })
  })

  it('has its unread entries dropped after gcTime', async () => {
    const { store } = kennel()
    store.setState({ breed: 'pug', dogs: formOf(['Rex']) })
    expect(valuesIn(store.now.dogs.toJSON())).toEqual([['Rex']])
    await advance(600_000)
    expect(valuesIn(store.now.dogs.toJSON())).toEqual([])
  })

  it('brings any key and any JSON value back', () => {
    const leaf = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.double(),
      fc.boolean(),
      fc.bigInt(),
      fc.date({ noInvalidDate: true }),
      fc.constantFrom(null, undefined),
    )
    const key = fc.oneof(
      leaf,
      fc.array(leaf),
      fc.dictionary(fc.string(), leaf),
      fc.array(leaf).map((items) => new Set(items)),
      fc.array(fc.tuple(leaf, leaf)).map((pairs) => new Map(pairs)),
    )
    fc.assert(
      fc.property(key, fc.option(fc.jsonValue().map(throughJson), { nil: undefined }), (id, value) => {
        const [before, after] = [1, 2].map(() => makeStore(() => ({ dog: queryFamily(byHand()) })))
        before.now.dog.at(id).setValue(value)
        after.setState(throughJson(before.now))
        expect(after.now.dog.at(id).status).toBe('success')
        expect(after.now.dog.at(id).value).toEqual(value)
      }),
      { seed: 1, numRuns: 200 },
    )
  })
})

describe('a damaged saved form', () => {
  function expectOneWarningAndNothingElse(damage, reports) {
    const { store } = kennel()
    store.now.dogs.setValue(['Rex'])
    const [entry] = formOf(['damaged']).entries
    reports.length = 0
    store.setState({ dogs: damage({ ...entry, updatedAt: START + 1 }) })
    expect(reports).toEqual([expect.stringContaining('dogs')])
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['Rex'], trigger: expect.any(Function) })
    disposeQueries(store)
  }

  it.each([
    ['from a later version', (entry) => ({ doggedQuery: 2, entries: [entry] })],
    ['with no version', (entry) => ({ entries: [entry] })],
    ['with no entries', () => ({ doggedQuery: 1 })],
    ['with a null entry after a good one', (entry) => ({ doggedQuery: 1, entries: [entry, null] })],
    ['with no time', (entry) => ({ doggedQuery: 1, entries: [{ ...entry, updatedAt: null }] })],
    [
      'with a time that is NaN',
      (entry) => ({ doggedQuery: 1, entries: [{ ...entry, updatedAt: Number.NaN }] }),
    ],
    ['that is a plain list, as an older app stored', () => ['Rex']],
    ['that is null', () => null],
  ])('%s costs one warning that names the field', (_name, damage) => {
    expectOneWarningAndNothingElse(damage, captureReports())
  })

  it('of any shape costs one warning and nothing else', () => {
    const reports = captureReports()
    const not = (allowed) => fc.jsonValue().filter((value) => !allowed(value))
    const withEntry = (fields) => (entry) => ({ doggedQuery: 1, entries: [{ ...entry, ...fields }] })
    const damages = fc.oneof(
      fc.jsonValue().map((value) => () => value),
      not((version) => version === 1).map((doggedQuery) => (entry) => ({ doggedQuery, entries: [entry] })),
      not(Array.isArray).map((entries) => () => ({ doggedQuery: 1, entries })),
      fc.array(fc.jsonValue(), { minLength: 1 }).map((entries) => () => ({ doggedQuery: 1, entries })),
      not((key) => typeof key === 'string').map((key) => withEntry({ key })),
      not((time) => typeof time === 'number').map((updatedAt) => withEntry({ updatedAt })),
    )
    fc.assert(
      fc.property(damages, (damage) => expectOneWarningAndNothingElse(damage, reports)),
      { seed: 2, numRuns: 300 },
    )
  })

  it('with any text for a key leaves a family usable', () => {
    captureReports()
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json()), (key) => {
        const store = makeStore(() => ({ dog: queryFamily(byHand()) }))
        store.setState({ dog: { doggedQuery: 1, entries: [{ key, value: 'odd', updatedAt: START }] } })
        store.now.dog.markStale(() => true)
        store.now.dog.at('rex').setValue('Rex')
        expect(store.now.dog.entries().map(([id, dog]) => [id, dog.value])).toContainEqual(['rex', 'Rex'])
      }),
      { seed: 3, numRuns: 100 },
    )
  })

  it('whose value is not a list of pages leaves an infinite query usable', async () => {
    captureReports()
    const store = makeStore(() => ({
      dogs: infiniteQuery(
        () => ['Bo'],
        () => ['collie'],
        { firstCursor: 0, nextCursor: (page) => page.at(5) },
      ),
    }))
    store.setState({ dogs: formOf(7) })
    store.now.dogs.watch()
    store.now.dogs.markStale()
    await advance()
    expect(store.now.dogs.value).toEqual([['Bo']])
  })
})

describe('dehydrate and hydrate', () => {
  it('carry values as they are, with their time, so that fresh data is not fetched again', async () => {
    const server = kennel(async () => [{ born: new Date(5) }])
    await server.store.now.dogs.load()
    const data = structuredClone(dehydrate(server.store))
    await advance(10_000)
    const { store, read } = kennel()
    hydrate(store, data)
    store.now.dogs.watch()
    await advance()
    expect(store.now.dogs).toMatchObject({
      status: 'success',
      value: [{ born: new Date(5) }],
      updatedAt: START,
    })
    expect(read.calls).toEqual([])
  })

  it('leave data that has grown old to be fetched again', async () => {
    const data = { dogs: formOf(['Rex']) }
    await advance(31_000)
    const { store, read } = kennel()
    hydrate(store, data)
    store.now.dogs.watch()
    await advance()
    expect(store.now.dogs.value).toEqual(['Rex'])
    expect(read.calls).toHaveLength(1)
  })

  it('carry a dependent query with its upstream, and fetch neither', async () => {
    const fetcher = vi.fn(async () => 'value')
    const creator = () => ({ dogs: query(fetcher, (state) => [state.user]), user: query(fetcher) })
    const [server, client] = [makeStore(creator), makeStore(creator)]
    await server.now.dogs.load()
    hydrate(client, dehydrate(server))
    client.now.dogs.watch()
    await advance()
    expect(client.now.dogs.value).toBe('value')
    expect(fetcher).toHaveBeenCalledTimes(2)
  })

  it('touch nothing but the nodes of the store', () => {
    captureReports()
    const { store } = kennel()
    expect(dehydrate(store)).toEqual({})
    hydrate(store, { breed: formOf('pug'), cats: formOf(['Tom']), dogs: formOf(['Rex']) })
    expect(store.now).toEqual({ breed: 'collie', dogs: expect.objectContaining({ value: ['Rex'] }) })
  })
})
