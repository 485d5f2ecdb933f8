import { dehydrate, query } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { fido, holdDogs, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

describe('a record that arrives', () => {
  test('reaches every cached copy, read or not, in one store update', async () => {
    const { load, request, shown, view, store } = openKennel()
    await load('all', [rex(), fido()])
    await load('search', [rex()])
    view('all').watch()
    const answer = await request(1)
    const seen = []
    store.subscribe(() => seen.push([shown('all')[0].name, shown('search')[0].name, shown(1)?.name]))
    await answer({ ...rex(), name: 'Max' })
    expect(seen).toEqual([['Max', 'Max', 'Max']])
  })

  test('reaches the entries of other keys of the dependencies, in a store with an owner', async () => {
    const list = query(
      async ({ state }) => [{ id: 1, name: `Rex of ${state.town}` }],
      (s) => [s.town],
      { holds: holdDogs },
    )
    const { store } = openKennel({ owner: () => 'ann', more: { town: 'Ayr', list } })
    await store.getState().list.load()
    store.setState({ town: 'Ely' })
    await store.getState().list.load()
    store.setState({ town: 'Ayr' })
    expect(names(store.getState().list.value)).toEqual(['Rex of Ely'])
  })

  test('gives each copy only the fields that it has, each whole, and the record has all the fields', async () => {
    const { load, shown, dog } = openKennel()
    await load('all', [{ id: 1, name: 'Rex', thumb: 'rex.png', home: { town: 'Ayr' } }])
    await load(1, { id: 1, name: 'Max', bio: 'Good', home: { town: 'Ely', street: 'High' } })
    expect(shown('all')).toEqual([{ id: 1, name: 'Max', thumb: 'rex.png', home: shown(1).home }])
    expect(shown(1)).toEqual({ id: 1, name: 'Max', bio: 'Good', home: { town: 'Ely', street: 'High' } })
    expect(dog(1).value).toEqual({ ...shown(1), thumb: 'rex.png' })
  })

  test('passes on nulls, dates and lists', async () => {
    const { load, shown } = openKennel()
    await load('all', [{ id: 1, a: { x: 1 }, b: null, born: new Date(1), tags: ['a'], vets: [] }])
    const next = {
      id: 1,
      a: null,
      b: { x: 1 },
      born: new Date(2),
      tags: ['b', 'c'],
      vets: [{ id: 2 }],
    }
    await load(1, next)
    expect(shown('all')).toEqual([next])
  })

  test('keeps the identity of untouched rows, parts and values', async () => {
    const { load, shown } = openKennel()
    const full = () => ({ ...rex(), home: { town: 'Ayr' }, tags: ['a'], born: new Date(1) })
    await load('all', [full(), fido()])
    await load('other', [fido()])
    const [all, other] = [shown('all'), shown('other')]
    await load('same', [full()])
    expect(shown('all')).toBe(all)
    await load(1, { ...full(), name: 'Max' })
    expect(shown('all')[1]).toBe(all[1])
    for (const part of ['home', 'tags', 'born']) expect(shown('all')[0][part]).toBe(all[0][part])
    expect(shown('other')).toBe(other)
    expect(all[0].name).toBe('Rex')
  })

  test("changes no query's age or staleness", async () => {
    const { load, view, isStale } = openKennel()
    await load('fresh', [rex()])
    await load('stale', [rex()])
    view('stale').markStale()
    const { updatedAt } = view('fresh')
    await advance(1000)
    await load(1, { ...rex(), name: 'Max' })
    expect(view('fresh').updatedAt).toBe(updatedAt)
    expect([await isStale('fresh'), await isStale('stale')]).toEqual([false, true])
  })

  test('twice in one value agrees with itself', async () => {
    const { load, shown, dog } = openKennel()
    await load('all', [rex(), fido(), { ...rex(), name: 'Max', bio: 'Good' }])
    expect(names(shown('all'))).toEqual(['Rex', 'Fido', 'Rex'])
    expect(dog(1).value).toEqual({ ...rex(), bio: 'Good' })
  })

  test('is told from one of another kind with the same id', async () => {
    const { load, shown } = openKennel({
      holds: (value, { state, hold }) => hold(value.handle ? state.people : state.dogs, value),
    })
    await load('dog', rex())
    await load('person', { handle: 1, name: 'Ann' })
    expect(shown('dog').name).toBe('Rex')
  })

  test('may have fields with the names of built-in ones', async () => {
    const { load, shown } = openKennel()
    await load('all', [rex()])
    await load('odd', JSON.parse('{"id":1,"constructor":"a","__proto__":{"x":1}}'))
    await load(1, JSON.parse('{"id":1,"constructor":"b","__proto__":{"x":2}}'))
    expect(JSON.stringify(shown('odd'))).toBe('{"id":1,"constructor":"b","__proto__":{"x":2}}')
    expect(Object.keys(shown('all')[0])).toEqual(Object.keys(rex()))
  })

  test('changes no frozen value, and leaves a list its own fields', async () => {
    const { load, shown, dog } = openKennel()
    await load('all', Object.freeze(Object.assign([Object.freeze(rex()), fido()], { total: 9 })))
    dog(1).update(renamed('Max'))
    dog(2).remove()
    expect([names(shown('all')), shown('all').total]).toEqual([['Max'], 9])
  })

  test('does not change another record that shares a nested object with it', async () => {
    const { load, shown, dog } = openKennel()
    const home = { town: 'Ayr' }
    await load('all', [
      { id: 1, home },
      { id: 2, home },
    ])
    dog(1).update((one) => ({ ...one, home: { town: 'Ely' } }))
    expect(shown('all').map((one) => one.home.town)).toEqual(['Ely', 'Ayr'])
  })

  test('leaves the saved form as it would be without records', async () => {
    const [held, plain] = [openKennel(), openKennel({ holds: () => {} })]
    await held.load('all', [rex()])
    await plain.load('all', [rex()])
    expect(dehydrate(held.store)).toEqual(dehydrate(plain.store))
    expect(JSON.stringify(held.store.getState().dogs)).toBe('{"doggedQuery":1,"entries":[]}')
  })
})

describe('a reply to an earlier request', () => {
  test('is corrected as it arrives, and keeps its other news', async () => {
    const { load, request, shown, dog, store, isStale } = openKennel()
    await load('all', [rex(), fido()])
    const answer = await request('search')
    dog(1).update(renamed('Max'))
    const seen = []
    store.subscribe(() => seen.push(shown('search')))
    await answer([
      { ...rex(), likes: 5 },
      { ...fido(), name: 'Spot' },
    ])
    const expected = [
      { id: 1, name: 'Max', likes: 5 },
      { ...fido(), name: 'Spot' },
    ]
    expect(seen).toEqual([expected])
    expect(shown('all')).toEqual(expected)
    expect(await isStale('search')).toBe(false)
  })

  test('yields to a later reply, and adds the fields that only it has', async () => {
    const { load, request, shown, dog } = openKennel()
    const answer = await request(1)
    await load('all', [{ id: 1, name: 'Max', home: { town: 'Ely' } }])
    await answer({ id: 1, name: 'Rex', bio: 'Good', home: { town: 'Ayr' } })
    expect(shown(1)).toEqual({ id: 1, name: 'Max', bio: 'Good', home: { town: 'Ely' } })
    expect(dog(1).value).toEqual(shown(1))
  })

  test('yields to a later reply that changed nothing', async () => {
    const { load, request, shown } = openKennel()
    await load('all', [rex()])
    const answer = await request(1)
    await load('all', [rex()])
    await answer({ ...rex(), name: 'For a moment' })
    expect([shown(1).name, shown('all')[0].name]).toEqual(['Rex', 'Rex'])
  })

  test('that only lacks the change leaves the value the same object', async () => {
    const { load, request, shown, dog } = openKennel()
    await load('all', [rex(), fido()])
    const answer = await request('all')
    dog(1).update(renamed('Max'))
    const before = shown('all')
    await answer([rex(), fido()])
    expect(shown('all')).toBe(before)
  })

  test('is judged by its latest attempt', async () => {
    const { load, request, shown, dog, fetcher } = openKennel()
    await load('all', [rex()])
    await request(1)
    dog(1).update(renamed('Max'))
    fetcher.last.reject(new Error('down'))
    await flush()
    fetcher.last.resolve({ ...rex(), name: 'Newest' })
    await flush()
    expect(names(shown('all'))).toEqual(['Newest'])
  })
})

describe('with a version', () => {
  const at = (version, name) => ({ id: 1, name, version })

  test.each([
    ['numbers', 1, 2],
    ['dates', new Date(1), new Date(2)],
    ['texts', '2030-01', '2030-02'],
  ])(
    'the higher of two %s wins where the reads overlap, and otherwise the later read',
    async (_, low, high) => {
      const { load, request, shown } = openKennel({ version: (dog) => dog.version })
      const answer = await request('early')
      await load('late', at(low, 'Low'))
      await answer(at(high, 'High'))
      expect(['early', 'late'].map(shown)).toEqual(Array(2).fill(at(high, 'High')))
      await load('remade', at(low, 'New'))
      expect(['early', 'late', 'remade'].map(shown)).toEqual(Array(3).fill(at(low, 'New')))
    },
  )

  test('equal or missing versions go by when they were asked for', async () => {
    const { load, request, shown, dog } = openKennel({ version: (one) => one.version })
    await load('all', [at(1, 'Rex')])
    const answer = await request(1)
    dog(1).update(renamed('Max'))
    await answer(at(1, 'Rex'))
    expect(shown(1).name).toBe('Max')
    await load('short', { id: 1, name: 'Spot' })
    expect(shown(1).name).toBe('Spot')
  })

  test('the higher of two in one value wins', async () => {
    const { load, shown } = openKennel({ version: (dog) => dog.version })
    await load('all', [at(1, 'Low'), at(2, 'High')])
    expect(names(shown('all'))).toEqual(['High', 'High'])
  })
})

describe('an edit of a query', () => {
  test.each(['setValue', 'update'])('by %s changes the records in it, and no others', async (method) => {
    const { load, request, shown, view } = openKennel()
    await load('all', [rex(), fido(), rex()])
    const answer = await request('search')
    view('all')[method](([first, ...rest]) => [{ ...first, name: 'Max' }, ...rest])
    await answer([rex(), { ...fido(), name: 'Spot' }])
    expect(names(shown('all'))).toEqual(['Max', 'Spot', 'Max'])
    expect(names(shown('search'))).toEqual(['Max', 'Spot'])
  })

  test('that takes a row out leaves the other copies', async () => {
    const { load, shown, view, dog } = openKennel()
    await load('all', [rex()])
    await load('search', [rex()])
    view('all').setValue([])
    dog(1).update(renamed('Max'))
    expect([shown('all'), names(shown('search'))]).toEqual([[], ['Max']])
  })
})
