import { queryFamily, records } from 'dogged-query'
import { expect, test } from 'vitest'
import { survivors } from '../support/garbage'
import { storeOf } from '../support/store'
import { holdDogs } from './kennel'

test('a store keeps nothing of records that have left its values, or were only asked for', async () => {
  const refs = []
  let nextId = 0
  const fetchList = async () => {
    const list = Array.from({ length: 10 }, () => ({ id: nextId++, home: {} }))
    refs.push(...list.map((dog) => new WeakRef(dog.home)))
    return list
  }
  const store = storeOf(() => ({
    dogs: records((dog) => dog.id),
    lists: queryFamily(fetchList, undefined, { holds: holdDogs, structuralSharing: false }),
  }))
  for (let round = 0; round < 5; round++) {
    refs.push(new WeakRef(store.getState().dogs.at(`unknown ${round}`)))
    await store.getState().lists.at('all').trigger()
  }
  expect(await survivors(refs)).toBe(10)
  store.getState().lists.reset()
  expect(await survivors(refs)).toBe(0)
})
