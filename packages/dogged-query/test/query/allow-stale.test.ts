import { query } from 'dogged-query'
import { expect, it } from 'vitest'
import { advance, byHand, httpError, makeStore, START, track, withFakeClock } from '../connection/harness.js'
import { createStorage, savingStore, stored } from '../saving/storage.js'

withFakeClock()

function kennel(value?) {
  const read = byHand()
  const store = makeStore(() => ({ dogs: query(read) }))
  if (value) store.now.dogs.setValue(value)
  return { read, dogs: () => store.now.dogs }
}

it('gives a stale value at once and refreshes it behind, with no other reader', async () => {
  const { read, dogs } = kennel('old')
  await advance(30_000)
  expect(await dogs().load({ allowStale: true })).toBe('old')
  await advance()
  await read.last().reject(httpError(500))
  await read.last().resolve('new')
  expect(dogs()).toMatchObject({ status: 'success', value: 'new' })
})

it('fetches nothing for a fresh value', async () => {
  const { read, dogs } = kennel('fresh')
  expect(await dogs().load({ allowStale: true })).toBe('fresh')
  await advance()
  expect(read.calls).toEqual([])
})

it('waits, and fails, as usual when nothing is cached', async () => {
  const { read, dogs } = kennel()
  const loaded = track(dogs().load({ allowStale: true }))
  await advance()
  expect(loaded.state).toBe('pending')
  await read.last().reject(httpError(404))
  expect(loaded.error.status).toBe(404)
})

it('keeps a failure of the refresh from its caller', async () => {
  const { read, dogs } = kennel('old')
  dogs().markStale()
  const loaded = track(dogs().load({ allowStale: true }))
  await advance()
  await read.last().reject(httpError(404))
  expect([loaded.value, dogs().status]).toEqual(['old', 'error'])
})

it('gives a saved value as soon as a slow storage has been read', async () => {
  const text = stored({
    dogs: { doggedQuery: 1, entries: [{ key: '[]', value: 'saved', updatedAt: START - 1 }] },
  })
  const read = byHand()
  const store = savingStore(() => ({ dogs: query(read) }), createStorage(text, 50))
  const loaded = track(store.now.dogs.load({ allowStale: true }))
  await advance(50)
  expect([loaded.value, read.calls.length]).toEqual(['saved', 1])
})
