import { effect, onQueryEvent, query } from 'dogged-query'
import { expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting, failing } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

function broken() {
  throw new Error('broken callback')
}

test.each([
  ['watch listener', ({ dogs }) => dogs().watch(broken)],
  ['event listener', ({ store }) => onQueryEvent(store, broken)],
  ['store subscriber', ({ store }) => store.subscribe(broken)],
])('a %s that throws is reported, and the query and its other readers go on', async (_, listen) => {
  const reports = captureConsole('error')
  const fetcher = counting()
  const kennel = dogStore(fetcher)
  const stop = listen(kennel)
  const values = []
  kennel.dogs().watch(({ value }) => values.push(value))
  expect(await kennel.dogs().load()).toBe(1)
  await flush()
  stop()
  expect([values.at(-1), fetcher.calls.length]).toEqual([1, 1])
  expect(reports.join()).toContain('broken callback')
})

test.each([
  ['dependency selector', (once) => query(counting(), (s) => [once(s)])],
  ['enabled', (once) => query(counting(), () => [], { enabled: once })],
])('a throwing %s is reported, and the update and the other nodes go on', async (_, makeBroken) => {
  const reports = captureConsole('error')
  const store = storeOf(() => ({
    breed: 'collie',
    cats: makeBroken((s) => s.breed === 'collie' || broken()),
    dogs: query(counting(), (s) => [s.breed]),
  }))
  store.getState().cats.watch()
  store.getState().dogs.watch()
  await flush()
  store.setState({ breed: 'pug' })
  await flush()
  expect([store.getState().breed, store.getState().dogs.value]).toEqual(['pug', 2])
  expect(`${reports} ${store.getState().cats.error}`).toContain('broken callback')
})

test('a refetchInterval function that throws is reported, and the value still arrives', async () => {
  const reports = captureConsole('error')
  const { dogs } = dogStore(counting(), { refetchInterval: broken })
  dogs().watch()
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 1 })
  expect(reports.join()).toContain('broken callback')
})

test.each([
  ['onSuccess', counting, 'resolved'],
  ['invalidates', counting, 'resolved'],
  ['onError', failing, 'rejected'],
])("an effect's %s that throws is reported and changes nothing else", async (option, makeSend, state) => {
  const reports = captureConsole('error')
  const store = storeOf(() => ({
    save: effect(makeSend(), { [option]: broken }),
    dogs: query(counting(), (s) => [s.save]),
  }))
  store.getState().dogs.watch()
  await flush()
  const call = track(store.getState().save.trigger())
  await flush()
  expect([call.state, store.getState().dogs.value]).toEqual([state, 2])
  expect(call.error?.message).not.toBe('broken callback')
  expect(reports.join()).toContain('broken callback')
})
