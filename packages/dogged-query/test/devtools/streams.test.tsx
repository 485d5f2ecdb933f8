// @vitest-environment happy-dom
import { stream } from 'dogged-query'
import { expect, test } from 'vitest'
import { sleep } from '../support/clock'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, showPanel } from './panel'

withReact()

async function showStream(source) {
  const store = storeOf(() => ({ news: stream(source) }))
  let stop: () => void
  await showPanel(store, 'timeline')
  await change(() => {
    stop = store.getState().news.watch()
  })
  return { news: () => store.getState().news, stop: () => change(stop) }
}

async function* ticking() {
  for (let count = 0; ; count++) {
    await sleep(20)
    yield count
  }
}

test('a stream is one bar that counts its items, however many there are', async () => {
  const { stop } = await showStream(ticking)
  await tick(4900)
  await stop()
  expect(bars()).toEqual(['news: streamed 250 items in 5 s, dropped'])
})

test('each item of a burst is counted', async () => {
  await showStream(async function* () {
    yield* [1, 2, 3]
    await new Promise(() => {})
  })
  expect(bars()).toEqual([expect.stringMatching(/^news: streamed 3 items in \d+ ms$/)])
})

test('a stream that breaks shows its items, the failure, the pause and the items that follow', async () => {
  const { stop } = await showStream(async function* () {
    yield 'first'
    await sleep(500)
    throw new Error('cut')
  })
  await tick(1600)
  await stop()
  expect(bars().at(-1)).toBe(
    'news: streamed 1 item in 500 ms, failed (Error: cut), paused 1 s, streamed 1 item in 200 ms, dropped',
  )
})

test('a stream that is opened anew gets a new bar', async () => {
  const { news, stop } = await showStream(ticking)
  await change(() => news().trigger())
  await stop()
  expect(bars()).toEqual(Array(2).fill('news: streamed 5 items in 100 ms, dropped'))
})
