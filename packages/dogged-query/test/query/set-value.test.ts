import { dehydrate, effect, query } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, byHand, makeStore, sleep, track, withFakeClock } from '../connection/harness.js'

withFakeClock()

const append =
  (dog) =>
  (dogs = []) => [...dogs, dog]

function kennel() {
  const read = byHand()
  return { read, store: makeStore(() => ({ dogs: query(read) })) }
}

it('outdates the run with a value, and settles its promise with that', async () => {
  const { read, store } = kennel()
  const loaded = track(store.now.dogs.load())
  await advance()
  store.now.dogs.setValue(['mine'])
  await read.last().resolve(['theirs'])
  expect([store.now.dogs.value, loaded.value, read.last().signal.aborted]).toEqual([['mine'], ['mine'], true])
})

it('is fresh after an updater that had a value to build on', async () => {
  const { read, store } = kennel()
  store.now.dogs.setValue(['Rex'])
  store.now.dogs.setValue(append('Bo'))
  expect(await store.now.dogs.load()).toEqual(['Rex', 'Bo'])
  expect(read.calls).toEqual([])
})

describe('an updater that has no value to build on', () => {
  it('shows what it gives, and the next reader loads the rest', async () => {
    const { read, store } = kennel()
    store.now.dogs.setValue(append('Bo'))
    await advance()
    expect([store.now.dogs.value, read.calls.length]).toEqual([['Bo'], 0])
    store.now.dogs.watch()
    await advance()
    await read.last().resolve(['Rex', 'Bo'])
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('stores nothing if it gives undefined', async () => {
    const { store } = kennel()
    store.now.dogs.setValue((dogs) => dogs && [...dogs, 'Bo'])
    expect(store.now.dogs).toMatchObject({ status: 'idle', updatedAt: undefined })
  })

  it.each([append('Bo'), () => undefined])('has a first load ask again, and load() wait', async (updater) => {
    const { read, store } = kennel()
    const loaded = track(store.now.dogs.load())
    await advance()
    store.now.dogs.setValue(updater)
    await read.calls[0].resolve(['Rex'])
    expect(loaded.state).toBe('pending')
    await read.calls[1].resolve(['Rex', 'Bo'])
    expect(loaded.value).toEqual(['Rex', 'Bo'])
  })

  it('gives the next updater nothing to call fresh either', async () => {
    const { read, store } = kennel()
    store.now.dogs.watch()
    await advance()
    store.now.dogs.setValue(append('Bo'))
    store.now.dogs.setValue(append('Max'))
    await advance()
    expect(store.now.dogs).toMatchObject({ status: 'loading', value: ['Bo', 'Max'] })
    await read.last().resolve(['Rex', 'Bo', 'Max'])
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo', 'Max'])
  })

  it('cannot starve the load, however often it comes', async () => {
    const store = makeStore(() => ({ dogs: query(() => sleep(300).then(() => ['Rex'])) }))
    store.now.dogs.watch()
    for (let count = 0; count < 10; count++) {
      await advance(200)
      store.now.dogs.setValue(append(count))
    }
    expect(store.now.dogs.value).toContain('Rex')
  })

  it('is not handed over as if it were the whole value', () => {
    const { store } = kennel()
    store.now.dogs.setValue(append('Bo'))
    expect(dehydrate(store)).toEqual({})
  })

  it("takes the place of its write's optimistic change", async () => {
    const store = makeStore(() => ({
      dogs: query(byHand()),
      add: effect(async (dog) => dog, {
        optimistic: (dog, { state, patch }) => patch(state.dogs, append(dog)),
        onSuccess: (dog, _input, state) => state.dogs.setValue(append(dog)),
      }),
    }))
    store.now.dogs.watch()
    await store.now.add.trigger('Bo')
    expect(store.now.dogs.value).toEqual(['Bo'])
  })
})
