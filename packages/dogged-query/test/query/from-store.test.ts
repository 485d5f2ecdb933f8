import { disposeQueries, effect, fromStore, query } from 'dogged-query'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { flush, withFakeClock } from '../support/clock'
import { counting, recorded, scripted } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

function following(other, selector) {
  const fetcher = recorded(async ({ deps }) => `dogs of ${deps[0]}`)
  const store = storeOf(() => ({ dogs: query(fetcher, () => [fromStore(other, selector)]) }))
  return { store, fetcher, dogs: () => store.getState().dogs }
}

test('a value of a plain Zustand store is part of the key', async () => {
  const session = createStore(() => ({ user: 'ann', theme: 'dark' }))
  const { dogs, fetcher } = following(session, (s) => s.user)
  dogs().watch()
  await flush()
  session.setState({ theme: 'light' })
  session.setState({ user: 'bob' })
  expect(dogs().value).toBeUndefined()
  await flush()
  expect(dogs().value).toBe('dogs of bob')
  session.setState({ user: 'ann' })
  expect(dogs().value).toBe('dogs of ann')
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('a query that nobody needs still stops showing the old key', async () => {
  const session = createStore(() => ({ user: 'ann' }))
  const { dogs } = following(session, (s) => s.user)
  await dogs().load()
  await flush()
  session.setState({ user: 'bob' })
  expect(dogs().value).toBeUndefined()
  expect(await dogs().load()).toBe('dogs of bob')
})

test('a query of another store is loaded first, and its value and key are followed', async () => {
  const session = storeOf(() => ({
    id: 1,
    user: query(
      async ({ deps }) => `user ${deps[0]}`,
      (s) => [s.id],
    ),
  }))
  const { dogs } = following(session, (s) => s.user)
  dogs().watch()
  await flush()
  expect(dogs().value).toBe('dogs of user 1')
  session.getState().user.setValue('ann')
  await flush()
  expect(dogs().value).toBe('dogs of ann')
  session.setState({ id: 2 })
  expect(dogs().value).toBeUndefined()
  await flush()
  expect(dogs().value).toBe('dogs of user 2')
})

test("another store's failure and recovery are followed", async () => {
  const error = new Error('signed out')
  const session = storeOf(() => ({ user: query(scripted(error, 'ann')) }), { retry: false })
  const { dogs } = following(session, (s) => s.user)
  dogs().watch()
  await flush()
  expect(dogs().error).toBe(error)
  session.getState().user.trigger()
  await flush()
  expect(dogs().value).toBe('dogs of ann')
})

test('an effect of another store makes the query stale when it settles', async () => {
  const admin = storeOf(() => ({ addDog: effect(async () => {}) }))
  const { dogs, fetcher } = following(admin, (s) => s.addDog)
  dogs().watch()
  await flush()
  await admin.getState().addDog.trigger()
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('a disposed store stops listening to the other store and stops needing its query', async () => {
  const fetchUser = counting()
  const session = storeOf(() => ({ user: query(fetchUser) }))
  let selections = 0
  const { store, dogs } = following(session, (s) => {
    selections++
    return s.user
  })
  dogs().watch()
  await flush()
  disposeQueries(store)
  await flush()
  selections = 0
  session.getState().user.markStale()
  await flush()
  expect(fetchUser.calls).toHaveLength(1)
  session.getState().user.setValue(7)
  await flush()
  expect(selections).toBe(0)
})
