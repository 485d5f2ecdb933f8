import { query } from 'dogged-query'
import { expect, test } from 'vitest'
import { storeOf } from '../support/store'

const LENGTH = 1000

test.each([
  ['from its head', (fields) => fields],
  ['from its tail', (fields) => fields.reverse()],
])('loading a chain of 1,000 fields declared %s calls deps at most 50,000 times', async (_name, arrange) => {
  let calls = 0
  const link = (index) =>
    query(
      async ({ deps: [above = 0] }) => above + 1,
      (state) => {
        calls++
        return index ? [state[`link${index - 1}`]] : []
      },
    )
  const fields = Array.from({ length: LENGTH }, (_, index) => [`link${index}`, link(index)])
  const store = storeOf(() => Object.fromEntries(arrange(fields)))
  expect(await store.getState()[`link${LENGTH - 1}`].load()).toBe(LENGTH)
  expect(calls).toBeLessThanOrEqual(50_000)
})
