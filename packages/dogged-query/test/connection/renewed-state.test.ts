import { connection, query } from 'dogged-query'
import { expect, it } from 'vitest'
import { captureConsole } from '../support/console'
import { advance, httpError, makeStore, viaApi, withFakeClock } from './harness.js'

withFakeClock()

it('the try after authenticate finds the new token in its state, and draws no warning for it', async () => {
  const warnings = captureConsole('warn')
  const sent = []
  const read = async ({ state }) => {
    sent.push(state.token)
    if (state.token === 'old') throw httpError(401)
    return ['Rex']
  }
  const store = makeStore(
    (set) => ({
      token: 'old',
      api: connection({ authenticate: () => set({ token: 'new' }) }),
      dogs: query(read),
    }),
    viaApi,
  )
  store.now.dogs.watch()
  await advance(10)
  expect([sent, store.now.dogs.value, warnings]).toEqual([['old', 'new'], ['Rex'], []])
})

it('a fetcher that reads the field which names the owner draws no warning', async () => {
  const warnings = captureConsole('warn')
  const store = makeStore(() => ({ user: 'ann', mail: query(({ state }) => `for ${state.user}`) }), {
    owner: (state) => state.user,
  })
  expect([await store.now.mail.load(), warnings]).toEqual(['for ann', []])
})
