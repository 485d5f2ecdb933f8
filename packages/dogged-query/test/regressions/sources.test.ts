// Faults that the simulator has found where values from several sources meet.
import { effect, poll, query, records } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { createShelter } from '../outbox/shelter'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { manual } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

const append = (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name])

test('a poll does not pass a partial value as `previous`', async () => {
  const read = manual()
  const store = storeOf(() => ({ dogs: poll(read) }))
  store.getState().dogs.setValue((dogs = []) => [...dogs, 'Bo'])
  store.getState().dogs.watch()
  await flush()
  expect(read.last.context.previous).toBeUndefined()
})

test('no news after a write has made a poll stale takes its change off a value that has it', async () => {
  const read = manual()
  const store = storeOf(() => ({
    dogs: poll(read),
    add: effect(async () => {}, { optimistic: append, invalidates: (_, state) => [state.dogs] }),
  }))
  store.getState().dogs.setValue(['Bo'])
  store.getState().dogs.watch()
  await store.getState().add.trigger('Bo')
  await flush()
  read.last.resolve(undefined)
  await flush()
  expect(store.getState().dogs.value).toEqual(['Bo'])
})

test('a value that may already have what `populate` adds is fetched again', async () => {
  const [read, write] = [manual(), manual()]
  const store = storeOf(() => ({
    dogs: query(read),
    add: effect(write, { populate: (name, _, context) => append(name, context) }),
  }))
  store.getState().add.trigger()
  store.getState().dogs.watch()
  await flush()
  read.last.resolve(['Bo'])
  await flush()
  write.last.resolve('Bo')
  await flush()
  read.last.resolve(['Bo'])
  await flush()
  expect(store.getState().dogs.value).toEqual(['Bo'])
})

test('a result that is folded into an entry that has been reset brings no old record back', async () => {
  const [first, second] = [manual(), manual()]
  const holds = (value, { state, hold }) => hold(state.kind, value.dog)
  const view = () => query(manual(), undefined, { holds })
  const store = storeOf(() => ({
    kind: records((dog) => dog.id),
    card: view(),
    page: view(),
    rename: effect(first, { holds, populate() {} }),
    visit: effect(second, {
      populate: (visits, _, { state, patch }) => patch(state.page, (page) => ({ ...page, visits })),
    }),
  }))
  for (const name of ['card', 'page']) store.getState()[name].setValue({ dog: { id: 1, name: 'Rex' } })
  store.getState().rename.trigger()
  store.getState().visit.trigger()
  await flush()
  second.last.resolve(1)
  await flush()
  store.getState().page.reset()
  first.last.resolve({ dog: { id: 1, name: 'Max' } })
  await flush()
  expect(store.getState().card.value.dog.name).toBe('Max')
})

test('a store that is disposed of while its outbox deletes a record is left with no timer', async () => {
  const { storage, open } = createShelter()
  const { del } = storage
  storage.del = (key) => sleep(50).then(() => del(key))
  const tab = open()
  await tab.add('Bo', 'Max')
  await tab.close()
  await advance(100)
  expect(vi.getTimerCount()).toBe(0)
})
