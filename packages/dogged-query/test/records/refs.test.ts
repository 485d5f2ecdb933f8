import { query, resetQueries } from 'dogged-query'
import { describe, expect, test, vi } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual } from '../support/fetchers'
import { fido, holdDogs, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

describe('at(id)', () => {
  test('has no value for an unknown record, starts nothing, and never runs its updater', async () => {
    const { dog, fetcher, countUpdates } = openKennel()
    const updates = countUpdates()
    const updater = vi.fn()
    expect(dog(1)).toBe(dog(1))
    dog(1).update(updater)
    await flush()
    expect([dog(1).value, updater.mock.calls, fetcher.calls, updates.count]).toEqual([undefined, [], [], 0])
  })

  test('is the same object until its record changes', async () => {
    const { load, dog } = openKennel()
    await load('all', [rex(), fido()])
    const before = dog(1)
    await load('search', [rex(), { ...fido(), name: 'Spot' }])
    dog(1).update((same) => ({ ...same }))
    expect(dog(1)).toBe(before)
    before.update(renamed('Max'))
    expect([before.value.name, dog(1).value.name]).toEqual(['Rex', 'Max'])
  })

  test('that was taken before the record came still edits it', async () => {
    const { load, dog, shown } = openKennel()
    const early = dog(1)
    await load('other', [fido()])
    await load('all', [rex()])
    early.update(renamed('Max'))
    expect(names(shown('all'))).toEqual(['Max'])
  })

  test('updates from the whole record, in one store update and with no request', async () => {
    const { load, dog, shown, countUpdates, isStale } = openKennel()
    await load('all', [{ id: 1, name: 'Rex' }])
    await load(1, { id: 1, title: 'Sir' })
    const updates = countUpdates()
    dog(1).update((whole) => ({ ...whole, name: `${whole.title} ${whole.name}`, extra: true }))
    expect(shown('all')).toEqual([{ id: 1, name: 'Sir Rex', extra: true }])
    await flush()
    expect(updates.count).toBe(1)
    expect(await isStale('all')).toBe(false)
  })

  test('is followed by the deps that read it', async () => {
    const fetcher = manual()
    const greeting = query(fetcher, (s) => [s.dogs.at(1).value?.name])
    const { load, dog, store } = openKennel({ more: { greeting } })
    store.getState().greeting.watch()
    await load('all', [rex()])
    dog(1).update(renamed('Max'))
    await flush()
    expect(fetcher.calls.map((call) => call.context.deps[0]).slice(-2)).toEqual(['Rex', 'Max'])
  })

  test('costs no call of `holds`', async () => {
    const holds = vi.fn(holdDogs)
    const { load, dog } = openKennel({ holds })
    await load('mine', [rex()])
    for (let id = 2; id < 20; id++) await load(id, [{ id }])
    holds.mockClear()
    dog(1).update(renamed('Max'))
    expect([holds.mock.calls, dog(1).value.name]).toEqual([[], 'Max'])
  })
})

describe('removing a record', () => {
  test('takes it out of every list in one update, and leaves those fresh', async () => {
    const { load, dog, shown, countUpdates, isStale } = openKennel()
    await load('all', [rex(), fido(), rex()])
    await load('search', [rex()])
    const [, kept] = shown('all')
    const updates = countUpdates()
    dog(1).remove()
    expect([shown('all'), shown('search'), dog(1).value]).toEqual([[fido()], [], undefined])
    expect(shown('all')[0]).toBe(kept)
    await flush()
    expect(updates.count).toBe(1)
    expect(await isStale('all')).toBe(false)
  })

  test('marks stale a query that holds it in another way, and refetches it once if it is read', async () => {
    const { load, dog, shown, view, fetcher, isStale } = openKennel({
      holds: (value, { state, hold }) => hold(state.dogs, value.best ?? value),
    })
    await load(1, rex())
    await load('award', { best: rex() })
    view(1).watch()
    dog(1).remove()
    await flush()
    expect([shown(1), shown('award')]).toEqual([rex(), { best: rex() }])
    expect(fetcher.calls.map((call) => call.args[0])).toEqual([1, 'award', 1])
    expect(await isStale('award')).toBe(true)
  })

  test('is not undone by older replies, even if nothing held it', async () => {
    const { request, dog, shown, isStale } = openKennel()
    const [first, second, third] = [await request('all'), await request('search'), await request(1)]
    dog(1).remove()
    await first([rex(), fido()])
    await second([rex()])
    await third(rex())
    expect([names(shown('all')), shown('search'), dog(1).value]).toEqual([['Fido'], [], undefined])
    expect([await isStale('all'), await isStale(1)]).toEqual([false, true])
  })

  test('is undone by a later reply, whose values then reach a copy that stayed', async () => {
    const { load, dog, shown } = openKennel()
    await load(1, rex())
    dog(1).remove()
    await load('all', [{ ...rex(), name: 'Back' }])
    expect([shown(1).name, shown('all')[0].name, dog(1).value.name]).toEqual(['Back', 'Back', 'Back'])
  })

  test('is undone by putting it back by hand', async () => {
    const { load, request, dog, shown, view } = openKennel()
    await load('all', [rex()])
    await request('slow')
    dog(1).remove()
    view('all').update((list) => [...list, rex()])
    expect(shown('all')).toEqual([rex()])
  })
})

describe('a record is forgotten', () => {
  test('when the last value that holds it is replaced or collected', async () => {
    const { load, dog } = openKennel({ gcTime: 1000 })
    await load('all', [rex(), fido()])
    await load('all', [fido()])
    expect([dog(1).value, dog(2).value]).toEqual([undefined, fido()])
    await advance(1000)
    expect(dog(2).value).toBeUndefined()
  })

  test('with its fields and its version', async () => {
    const { load, dog, view } = openKennel({ version: (one) => one.version })
    await load(1, { id: 1, version: 2, bio: 'Good' })
    view(1).reset()
    await load('all', [{ id: 1, version: 1 }])
    expect(dog(1).value).toEqual({ id: 1, version: 1 })
  })

  test('only once an older request has ended', async () => {
    const { load, request, dog, view, shown } = openKennel()
    await load('all', [rex(), fido()])
    const answer = await request('slow')
    dog(1).update(renamed('Max'))
    dog(2).update(renamed('Spot'))
    view('all').reset()
    await answer([rex()])
    expect([names(shown('slow')), dog(2).value]).toEqual([['Max'], undefined])
  })

  test('though a later request, or one that holds no records, is in flight', async () => {
    const { load, request, dog, view, store } = openKennel({ more: { plain: query(manual()) } })
    store.getState().plain.load()
    await load('all', [rex()])
    await request('later')
    view('all').reset()
    expect(dog(1).value).toBeUndefined()
  })

  test('only once a write to it has ended', async () => {
    const { load, write, dog, view } = openKennel()
    await load('all', [rex()])
    const call = await write(renamed('Max'))
    view('all').reset()
    expect(dog(1).value.name).toBe('Max')
    await call.succeed()
    expect(dog(1).value).toBeUndefined()
  })

  test('at a logout, with its changes and its removal', async () => {
    const { load, request, write, dog, shown, store } = openKennel({ version: (one) => one.version })
    await load('all', [{ ...rex(), version: 9, secret: 'x' }, fido()])
    await request('slow')
    dog(2).remove()
    const call = await write(renamed('Max'))
    resetQueries(store)
    expect(dog(1).value).toBeUndefined()
    await load('all', [{ ...rex(), version: 1 }, fido()])
    await call.succeed()
    expect([dog(1).value, shown('all')[1]]).toEqual([{ ...rex(), version: 1 }, fido()])
  })

  test("at Zustand's reset, and leaves nothing in an initial value", async () => {
    const seeded = query(manual(), undefined, { holds: holdDogs, initialValue: [rex()] })
    const { load, dog, store } = openKennel({ more: { seeded } })
    await load('all', [{ ...rex(), name: 'Max', secret: 'x' }])
    expect(names(store.getState().seeded.value)).toEqual(['Max'])
    store.setState(store.getInitialState(), true)
    expect([store.getState().seeded.value, dog(1).value]).toEqual([[rex()], rex()])
    dog(1).update(renamed('Spot'))
    expect(names(store.getState().seeded.value)).toEqual(['Spot'])
  })
})

describe('bad input', () => {
  test.each([
    [
      'an id that is undefined',
      holdDogs,
      [{ name: 'Stray' }],
      '"views" holds one of "dogs" whose id is undefined',
    ],
    ['an id that is null', holdDogs, [{ id: null }], '"views" holds one of "dogs" whose id is null'],
    ['an id in place of an object', holdDogs, [7], '"views" holds one of "dogs" that is not a plain object'],
    [
      'an object that is not in the value',
      (list, { state, hold }) =>
        hold(
          state.dogs,
          list.map((dog) => ({ ...dog })),
        ),
      [rex()],
      '"views" holds an object that is not in its value',
    ],
    ['a kind that is none', (list, { state, hold }) => hold(state.views, list), [rex()], 'hold() in "views"'],
  ])('%s is reported once by name, and the value is still shown', async (_, holds, value, message) => {
    const errors = captureConsole('error')
    const { load, view, dog } = openKennel({ holds })
    await load('all', value)
    expect(errors).toEqual([expect.stringContaining(message)])
    expect(view('all')).toMatchObject({ value, status: 'success' })
    expect(dog(1).value).toBeUndefined()
  })

  test('spoils none of the good rows, and empty places are no fault', async () => {
    const errors = captureConsole('error')
    const { load, shown, dog } = openKennel()
    await load('none', null)
    await load('all', [{}, null, { id: 0, name: 'Rex' }, { id: '', name: 'Fido' }])
    dog(0).update(renamed('Max'))
    dog('').remove()
    expect(shown('all')).toEqual([{}, null, { id: 0, name: 'Max' }])
    expect(errors).toHaveLength(1)
  })

  test("another store's records are refused", async () => {
    const errors = captureConsole('error')
    const other = openKennel()
    await openKennel({ holds: (list, { hold }) => hold(other.store.getState().dogs, list) }).load('all', [
      rex(),
    ])
    expect(errors).toEqual([expect.stringContaining('"views" holds another store\'s "dogs"')])
  })

  test('in a result names the effect, and the call succeeds', async () => {
    const errors = captureConsole('error')
    const { save, store } = openKennel()
    await (await save()).succeed({ ok: true })
    expect(errors).toEqual([expect.stringContaining('"save" holds one of "dogs" whose id is undefined')])
    expect(store.getState().save.status).toBe('success')
  })

  test('to at() and update() throws by name, and an updater that throws changes nothing', async () => {
    const { load, dog, shown } = openKennel()
    await load('all', [rex()])
    expect(() => dog(undefined)).toThrow('"dogs" has no record whose id is undefined')
    expect(() => dog(1).update(rex())).toThrow('the updater of "dogs" must be a function')
    expect(() => dog(1).update((one) => one.no.such)).toThrow(TypeError)
    expect(shown('all')).toEqual([rex()])
  })
})
