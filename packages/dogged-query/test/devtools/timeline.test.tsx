// @vitest-environment happy-dom
import { screen } from '@testing-library/react'
import { connection, effect, infiniteQuery, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { sleep } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted, statusError } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, enter, press, showPanel } from './panel'

withReact()

const FAILED = 'failed (Error: down)'

test('a run that gives up shows six attempts and the waits between them', async () => {
  const { store, dogs } = dogStore(failing())
  await showPanel(store, 'timeline')
  await change(() => dogs().watch())
  expect(bars()).toEqual([`dogs ["collie"]: ${FAILED}, ${FAILED}, waiting 1 s`])
  await tick(16_000)
  const retries = [1, 2, 4, 8].map((seconds) => `waited ${seconds} s, ${FAILED}`).join(', ')
  expect(bars()).toEqual([`dogs ["collie"]: ${FAILED}, ${FAILED}, ${retries}, gave up`])

  const bar = screen.getByRole('img')
  const waits = [...bar.querySelectorAll('[data-span=wait]')]
  expect(waits.map((wait) => Number(wait.style.flexGrow))).toEqual([0, 1000, 2000, 4000, 8000])
  expect(bar.style.width).toBe('50%')
})

test('a change of key during a wait shows the drop, and the next run in the same row', async () => {
  const { store, dogs, setBreed } = dogStore(scripted(new Error('down'), new Error('down'), 'Otto'))
  await showPanel(store, 'timeline')
  await change(() => dogs().watch())
  await tick(300)
  await change(() => setBreed('pug'))
  expect(bars()).toEqual([
    `dogs ["collie"]: ${FAILED}, ${FAILED}, waited 400 ms of 1 s, dropped`,
    'dogs ["pug"]: replied in 0 ms, succeeded',
  ])
  const [dropped, next] = screen.getAllByRole('img')
  expect(dropped.parentElement).toBe(next.parentElement)
})

test('runs that overlap lie in rows of their own', async () => {
  const store = storeOf(() => ({ dog: queryFamily(manual()) }))
  await showPanel(store, 'timeline')
  await change(() => [1, 2].map((id) => store.getState().dog.at(id).watch()))
  const [one, other] = screen.getAllByRole('img')
  expect(one.parentElement).not.toBe(other.parentElement)
})

test('an outage shows on the connection’s lane, above the paused run and its probes', async () => {
  const down = statusError(503)
  const store = storeOf(() => ({ dogs: query(scripted(down, down, down, 'Rex')), api: connection() }), {
    connection: (state) => state.api,
  })
  await showPanel(store, 'timeline')
  await change(() => store.getState().dogs.watch())
  await tick(8000)
  const failed = 'failed (Error: HTTP 503)'
  expect(bars()).toEqual([
    'api: retrying 1 s, retrying 3 s, offline 3 s, back online',
    `dogs: ${failed}, paused 1 s, ${failed}, paused 3 s, ${failed}, paused 3 s, replied in 0 ms, succeeded`,
  ])
})

test('a lane with a failure comes before one where all went well', async () => {
  const store = storeOf(() => ({ cats: query(counting()), dogs: query(failing()) }))
  await showPanel(store, 'timeline')
  await change(() => [store.getState().cats.load(), store.getState().dogs.load()])
  expect(bars().map((bar) => bar.split(':')[0])).toEqual(['dogs', 'cats'])
})

test('each page of a refresh is an attempt', async () => {
  const store = storeOf(() => ({
    feed: infiniteQuery(
      ({ cursor }) => sleep(200).then(() => cursor),
      () => [],
      { firstCursor: 0, nextCursor: (page) => page + 1 },
    ),
  }))
  const feed = () => store.getState().feed
  feed().load().then(feed().loadNext)
  await tick(400)
  await showPanel(store, 'timeline')
  await change(() => feed().trigger())
  await tick(500)
  expect(bars()).toEqual(['feed: replied in 200 ms, replied in 200 ms, succeeded'])
})

test('a write shows its input, and the time that it was held behind another', async () => {
  const store = storeOf(() => ({ add: effect(() => sleep(300), { serial: true }) }))
  await showPanel(store, 'timeline')
  await change(() => ['Rex', 'Fido'].map(store.getState().add.trigger))
  await tick(1000)
  expect(bars()).toEqual([
    'add "Rex": replied in 300 ms, succeeded',
    'add "Fido": held 300 ms, replied in 300 ms, succeeded',
  ])
})

test('a query that fails with its dependency shows that error, and no attempt', async () => {
  const store = storeOf(() => ({
    user: query(failing(), undefined, { retry: 0 }),
    dogs: query(counting(), (state) => [state.user]),
  }))
  await showPanel(store, 'timeline')
  await change(() => store.getState().dogs.watch())
  expect(bars()).toEqual([`user: ${FAILED}, gave up`, 'dogs: gave up (Error: down)'])
})

test('work that began before the panel was mounted is picked up', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  dogs().watch()
  await tick(5000)
  await showPanel(store, 'timeline')
  expect(bars()).toEqual(['dogs ["collie"]: in flight 0 ms'])
  await tick(200)
  await change(() => fetcher.last.resolve('Rex'))
  expect(bars()).toEqual(['dogs ["collie"]: replied in 200 ms, succeeded'])
})

test('it records while another tab is showing', async () => {
  const { store, dogs } = dogStore(counting())
  await showPanel(store)
  await change(() => dogs().load())
  await press('Timeline', 'tab')
  expect(bars()).toHaveLength(1)
})

test('the axis rests on the last run, and an older one is a longer axis away', async () => {
  const { store, dogs } = dogStore(counting())
  await showPanel(store, 'timeline')
  await change(() => dogs().trigger())
  await tick(60_000)
  expect(bars()).toHaveLength(1)
  await change(() => dogs().trigger())
  expect(bars()).toHaveLength(1)
  enter('Time shown', '120000')
  expect(bars()).toHaveLength(2)
})

test('freezing holds the picture while recording goes on', async () => {
  const { store, dogs } = dogStore(failing(), { retry: 2 })
  await showPanel(store, 'timeline')
  await change(() => dogs().watch())
  await press('Freeze')
  await tick(5000)
  expect(bars()).toEqual([expect.stringMatching(/waiting 1 s$/)])
  await press('Freeze')
  expect(bars()).toEqual([expect.stringMatching(/gave up$/)])
})

test('clearing keeps what is unfinished, and the text lists the newest first', async () => {
  const store = storeOf(() => ({ dog: queryFamily(recorded((id) => id || new Promise(() => {}))) }))
  const load = (id) => change(() => store.getState().dog.at(id).load())
  await showPanel(store, 'timeline')
  await load(0)
  await load(1)
  await press('Clear')
  await load(2)
  await press('As text')
  expect(screen.getAllByRole('listitem').map((line) => line.textContent)).toEqual([
    expect.stringMatching(/^\d\d:\d\d:\d\d dog 2 replied in 0 ms, succeeded$/),
    expect.stringMatching(/ dog 0 in flight \d+ ms$/),
  ])
})

test('a field keeps its latest 200 runs and pushes out no other’s, and a run its latest 100 steps', async () => {
  const store = storeOf(() => ({
    stubborn: query(failing(), undefined, { retry: 500, retryDelay: () => 1 }),
    dog: queryFamily(counting()),
  }))
  const { stubborn, dog } = store.getState()
  await showPanel(store, 'timeline')
  await change(() => [stubborn.load(), Array.from({ length: 1000 }, (_, id) => dog.at(id).load())])
  await tick(1000)
  expect(bars()).toHaveLength(201)
  expect(screen.getByRole('img', { name: /^stubborn/ }).children).toHaveLength(100)
})

test('an unfinished run outlasts the finished ones of its field', async () => {
  const store = storeOf(() => ({ dog: queryFamily((id) => id || new Promise(() => {})) }))
  await showPanel(store, 'timeline')
  await change(async () => {
    store.getState().dog.at(0).load()
    for (let id = 1; id <= 250; id++) await store.getState().dog.at(id).load()
  })
  expect(bars()).toHaveLength(200)
  expect(bars()[0]).toMatch(/^dog 0: in flight/)
})
