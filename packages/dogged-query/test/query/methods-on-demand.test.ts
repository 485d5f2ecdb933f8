import { queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { storeOf } from '../support/store'

const untouched = () =>
  storeOf(() => ({ dog: queryFamily(async (id) => `dog ${id}`) }))
    .getState()
    .dog.at(1)

test.each([
  ['spread', (entry) => ({ ...entry })],
  ['frozen', Object.freeze],
  ['copied by its descriptors', (entry) => Object.create(null, Object.getOwnPropertyDescriptors(entry))],
])("a family's entry keeps its methods when it is %s", async (_, copy) => {
  expect(await copy(untouched()).load()).toBe('dog 1')
})

test("a family's entry lists its methods as its own before any is used", () => {
  expect(['trigger' in untouched(), Object.hasOwn(untouched(), 'reset'), 'other' in untouched()]).toEqual([
    true,
    true,
    false,
  ])
})
