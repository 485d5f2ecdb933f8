import { expect, test } from 'vitest'
import { create } from 'zustand'
import { advance, withFakeClock } from '../support/clock'
import { counting, failing, manual, recorded, scripted, statusError } from '../support/fetchers'
import { track } from '../support/promises'
import { describeBoth, loaded, loading, slow } from './libraries'

withFakeClock()

describeBoth(({ configure, effect, hook, isEffect, isQuery, query }) => {
  function storeOf(fields) {
    const store = create(() => fields)
    hook(store)
    return store
  }

  test('a query starts empty, knows its key, and fetches nothing by itself', async () => {
    const fetcher = counting()
    const store = storeOf({ dogs: query(fetcher) })
    await advance(1000)
    expect(store.getState().dogs).toMatchObject({ key: 'dogs', ...loaded(undefined) })
    expect(fetcher.times).toEqual([])
  })

  test('binding a store does not update it', async () => {
    const store = create(() => ({
      dogs: query(counting(), undefined, { initialValue: [1] }),
      add: effect(manual()),
    }))
    const before = store.getState()
    hook(store)
    hook(store, false)
    await advance(1000)
    expect(store.getState()).toBe(before)
  })

  test('trigger loads the value into the store and resolves with it', async () => {
    const store = storeOf({ dogs: query(slow()) })
    const outcome = track(store.getState().dogs.trigger())
    expect(store.getState().dogs).toMatchObject(loading())
    await advance(100)
    expect(store.getState().dogs).toMatchObject(loaded(1))
    expect(outcome).toEqual({ state: 'resolved', value: 1 })
  })

  test('methods taken before binding keep their identity and act on the present', async () => {
    const store = create(() => ({ dogs: query(counting()) }))
    const { trigger } = store.getState().dogs
    hook(store)
    for (const _ of [1, 2]) {
      trigger()
      await advance(1000)
    }
    expect(store.getState().dogs).toMatchObject({ value: 2, trigger })
  })

  test('a trigger joins an unfinished run that is under 300 ms old, and no other', async () => {
    const fetcher = slow(1000)
    const { trigger } = storeOf({ dogs: query(fetcher) }).getState().dogs
    trigger()
    await advance(299)
    const joined = track(trigger())
    await advance(701)
    expect(joined.value).toBe(1)
    trigger()
    await advance(301)
    trigger()
    await advance(0)
    expect(fetcher.times).toEqual([0, 1000, 1301])
  })

  test('a run that has finished holds back no trigger', async () => {
    const fetcher = slow(10)
    const { trigger } = storeOf({ dogs: query(fetcher) }).getState().dogs
    trigger()
    await advance(20)
    trigger()
    await advance(0)
    expect(fetcher.times).toEqual([0, 20])
  })

  test('the reply to an outdated trigger is not written', async () => {
    const fetcher = manual()
    const store = storeOf({ dogs: query(fetcher, undefined, { debounce: 0 }) })
    for (const _ of [1, 2]) {
      store.getState().dogs.trigger()
      await advance(10)
    }
    fetcher.calls[1].resolve('new')
    await advance(0)
    fetcher.calls[0].resolve('old')
    await advance(0)
    expect(store.getState().dogs).toMatchObject(loaded('new'))
  })

  test('a failure is retried at once, then after 1, 2 and 4 s, even if it is a 404', async () => {
    const error = statusError(404)
    const fetcher = failing(error)
    const store = storeOf({ dogs: query(fetcher) })
    const outcome = track(store.getState().dogs.trigger())
    await advance(6999)
    expect(store.getState().dogs).toMatchObject(loading())
    await advance(60_000)
    expect(fetcher.times.slice(0, 5)).toEqual([0, 0, 1000, 3000, 7000])
    expect(store.getState().dogs).toMatchObject({ isLoading: false, error })
    expect(outcome).toEqual({ state: 'rejected', error })
  })

  test('a retry that succeeds gives the value and no error', async () => {
    const store = storeOf({ dogs: query(scripted(new Error('down'), new Error('down'), 7)) })
    store.getState().dogs.trigger()
    await advance(1000)
    expect(store.getState().dogs).toMatchObject(loaded(7))
  })

  test('retry and retryDelay decide whether and when to try again', async () => {
    const fetcher = scripted(new Error('down'), new Error('gone'))
    const options = { retry: (_attempt, error) => error.message !== 'gone', retryDelay: () => 70 }
    const store = storeOf({ dogs: query(fetcher, undefined, options) })
    store.getState().dogs.trigger()
    await advance(60_000)
    expect(fetcher.times).toEqual([0, 70])
    expect(store.getState().dogs.error.message).toBe('gone')
  })

  test('a slow request is never timed out', async () => {
    const fetcher = slow(600_000)
    const store = storeOf({ dogs: query(fetcher) })
    store.getState().dogs.trigger()
    await advance(600_000)
    expect([store.getState().dogs.value, fetcher.times]).toEqual([1, [0]])
  })

  test('setValue writes a value, outdates the run and returns the query', async () => {
    const store = storeOf({ dogs: query(slow()) })
    store.getState().dogs.trigger()
    await advance(10)
    expect(store.getState().dogs.setValue(50)).toMatchObject(loaded(50))
    await advance(1000)
    expect(store.getState().dogs).toMatchObject(loaded(50))
  })

  test('setValue stores a function rather than calling it', () => {
    const store = storeOf({ bark: query(counting()) })
    const bark = () => 'woof'
    store.getState().bark.setValue(bark)
    expect(store.getState().bark.value).toBe(bark)
  })

  test('withValue changes nothing until it is written, and two are written in one update', async () => {
    const store = storeOf({ dogs: query(counting()), cats: query(counting()) })
    const seen = new Set()
    store.subscribe(({ dogs, cats }) => seen.add(`${dogs.value} ${cats.value}`))
    store.getState().dogs.withValue(1)
    await advance(0)
    expect(store.getState().dogs.value).toBeUndefined()
    store.setState(({ dogs, cats }) => ({ dogs: dogs.withValue(2), cats: cats.withValue(3) }))
    await advance(0)
    expect([...seen]).toEqual(['2 3'])
  })

  test('writing an earlier snapshot back undoes a change', async () => {
    const store = storeOf({ dogs: query(counting(), undefined, { initialValue: 1 }) })
    const { dogs } = store.getState()
    dogs.setValue(2)
    store.setState({ dogs })
    await advance(0)
    expect(store.getState().dogs).toMatchObject(loaded(1))
  })

  test('a query with lazy: false waits for a dependency to change, and then needs no reader', async () => {
    const eager = counting()
    const lazy = counting()
    const deps = (s) => [s.breed, s.add]
    const store = storeOf({
      breed: 'collie',
      add: effect(async () => {}),
      eager: query(eager, deps, { lazy: false }),
      lazy: query(lazy, deps),
    })
    await advance(1000)
    store.setState({ breed: 'pug' })
    await advance(1000)
    store.getState().add.trigger()
    await advance(1000)
    expect([eager.times, lazy.times]).toEqual([[1000, 2000], []])
  })

  test('configure sets the defaults of later queries, and a query overrides them', async () => {
    const [early, late, own] = [failing(), failing(), failing()]
    const fields = { early: query(early) }
    configure({ query: { retry: 0 }, uuidv4: () => crypto.randomUUID() })
    const store = storeOf({ ...fields, late: query(late), own: query(own, undefined, { retry: 1 }) })
    for (const field of Object.values(store.getState())) field.trigger()
    await advance(1000)
    expect([early, late, own].map(({ calls }) => calls.length)).toEqual([3, 1, 2])
  })

  test('a later configure replaces the earlier one whole', async () => {
    configure({ query: { retry: 0 } })
    configure({ query: { debounce: 5 } })
    const fetcher = failing()
    storeOf({ dogs: query(fetcher) })
      .getState()
      .dogs.trigger()
    await advance(1000)
    expect(fetcher.times).toEqual([0, 0, 1000])
  })

  test('isQuery and isEffect tell the fields apart', () => {
    const values = [query(counting()), effect(manual()), { value: 1 }, 5, null, undefined]
    expect(values.map((value) => !!isQuery(value))).toEqual([true, false, false, false, false, false])
    expect(values.map((value) => !!isEffect(value))).toEqual([false, true, false, false, false, false])
  })

  test('a query of a store that was never hooked refuses to load', async () => {
    const fetcher = counting()
    const store = create(() => ({ dogs: query(fetcher) }))
    await expect(async () => store.getState().dogs.trigger()).rejects.toThrow()
    expect(fetcher.times).toEqual([])
  })

  test('two stores from one creator share nothing', async () => {
    const creator = () => ({ dogs: query(recorded(async () => 'Rex')) })
    const [one, other] = [storeOf(creator()), storeOf(creator())]
    one.getState().dogs.trigger()
    await advance(0)
    expect([one.getState().dogs.value, other.getState().dogs.value]).toEqual(['Rex', undefined])
  })

  test('an effect passes on all its arguments at once, and is loading until every call has settled', async () => {
    const write = manual()
    const store = storeOf({ add: effect(write) })
    const first = track(store.getState().add.trigger('Rex', 3))
    store.getState().add.trigger()
    expect(write.calls.map(({ args }) => args)).toEqual([['Rex', 3], []])
    write.calls[0].resolve('made')
    await advance(0)
    expect(first).toEqual({ state: 'resolved', value: 'made' })
    expect(store.getState().add).toMatchObject({ key: 'add', isLoading: true })
    write.calls[1].resolve()
    await advance(0)
    expect(store.getState().add.isLoading).toBe(false)
  })

  test("an effect's failure rejects, is not retried, and shows until a later call succeeds", async () => {
    const write = manual()
    const errors = [new Error('full'), new Error('closed')]
    const store = storeOf({ add: effect(write) })
    for (const error of errors) {
      const outcome = track(store.getState().add.trigger())
      write.last.reject(error)
      await advance(60_000)
      expect(outcome).toEqual({ state: 'rejected', error })
    }
    expect(write.calls).toHaveLength(2)
    store.getState().add.trigger()
    expect(store.getState().add).toMatchObject({ isLoading: true, error: errors[1], errors })
    write.last.resolve()
    await advance(0)
    expect(store.getState().add.error).toBeUndefined()
    expect(store.getState().add.errors).toEqual(expect.arrayContaining(errors))
  })

  test("an effect's error can be cleared by writing a copy without it", async () => {
    const store = storeOf({ add: effect(failing()) })
    store.getState().add.trigger()
    await advance(0)
    store.setState(({ add }) => ({ add: { ...add, error: undefined } }))
    await advance(0)
    expect(store.getState().add.error).toBeUndefined()
  })
})
