import { queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { createJSONStorage, persist } from 'zustand/middleware'
import { advance, withFakeClock } from '../support/clock'
import { storeOf } from '../support/store'

withFakeClock()

test('a partialize that picks one entry of a family saves only that one', async () => {
  const texts = new Map()
  const storage = createJSONStorage(() => ({
    getItem: (name) => texts.get(name) ?? null,
    setItem: (name, text) => void texts.set(name, text),
    removeItem() {},
  }))
  const creator = () => ({ dog: queryFamily(async (id) => `dog ${id}`) })
  const partialize = ({ dog }) => ({ dog: dog.at(1) })
  const open = () => storeOf(persist(creator, { name: 'kennel', storage, partialize })).getState().dog
  const first = open()
  for (const id of [1, 2]) await first.at(id).load()
  await advance(1000)
  expect(
    open()
      .entries()
      .map(([, { value }]) => value),
  ).toEqual(['dog 1'])
})
