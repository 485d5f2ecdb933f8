// @vitest-environment happy-dom
import { batched, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { sleep } from '../support/clock'
import { scripted } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, showPanel } from './panel'

withReact()

const found = (ids) => sleep(200).then(() => ids.filter((id) => id !== 'lost').map((id) => ({ id })))

function batchStore(fetchMany, options = {}) {
  const store = storeOf(() => ({
    dog: queryFamily(batched(fetchMany, { keyOf: ({ id }) => id, ...options })),
  }))
  return { store, watch: (id) => store.getState().dog.at(id).watch() }
}

test('250 keys are drawn as the three requests that they make', async () => {
  const { store, watch } = batchStore(found)
  await showPanel(store, 'timeline')
  await change(() => Array.from({ length: 250 }, (_, id) => watch(id)))
  await tick(300)
  expect(bars()).toEqual([
    expect.stringMatching(/^dog 100 keys \[0, 1, .*: replied in 200 ms, succeeded$/),
    expect.stringMatching(/^dog 100 keys \[100, 101, .*: replied in 200 ms, succeeded$/),
    expect.stringMatching(/^dog 50 keys \[200, 201, .*: replied in 200 ms, succeeded$/),
  ])
})

test('a batch shows its gathering, and each of its retries once', async () => {
  const down = new Error('down')
  const { store, watch } = batchStore(scripted(down, down, [{ id: 1 }, { id: 2 }]), { wait: 300 })
  await showPanel(store, 'timeline')
  await change(() => watch(1))
  await change(() => watch(2))
  await tick(2000)
  const failed = 'failed (Error: down)'
  expect(bars()).toEqual([
    `dog 2 keys [1, 2]: held 300 ms, ${failed}, ${failed}, waited 1 s, replied in 0 ms, succeeded`,
  ])
})

test('a key that the reply lacks is named, and the request still counts as answered', async () => {
  const { store, watch } = batchStore(found)
  await showPanel(store, 'timeline')
  await change(() => ['lost', 'Rex'].map(watch))
  await tick(300)
  expect(bars()).toEqual(['dog 2 keys ["lost", "Rex"]: replied in 200 ms, succeeded but for ["lost"]'])
})

test('a key that leaves before the request is made is not among its keys', async () => {
  const { store, watch } = batchStore(found, { wait: 300 })
  await showPanel(store, 'timeline')
  let leave: () => void
  await change(() => {
    leave = watch(1)
    watch(2)
  })
  await change(leave)
  await tick(500)
  expect(bars()).toEqual(['dog 1 key [2]: held 300 ms, replied in 200 ms, succeeded'])
})

test('a batch that is in flight when the panel mounts is one bar', async () => {
  const { store, watch } = batchStore(found)
  for (const id of [1, 2]) watch(id)
  await tick(50)
  await showPanel(store, 'timeline')
  await tick(300)
  expect(bars()).toEqual(['dog 2 keys [1, 2]: replied in 150 ms, succeeded'])
})
