import { expect, onTestFinished, test } from 'vitest'
import { create } from 'zustand'
import { advance, withFakeClock } from '../support/clock'
import { counting, failing } from '../support/fetchers'
import { describeBoth } from './libraries'

withFakeClock()

function listenTo(source) {
  const heard = []
  const controller = new AbortController()
  onTestFinished(() => controller.abort())
  for (const type of ['success', 'error', 'settled']) {
    const note = ({ detail }) => heard.push([type, detail.query?.key, detail.effect?.key, detail.error])
    source.addEventListener(type, note, { signal: controller.signal })
  }
  return heard
}

describeBoth(({ createEvents, effect, events, hook, query }) => {
  const error = new Error('down')
  function kennel() {
    const store = create(() => ({
      dogs: query(counting()),
      cats: query(failing(error), undefined, { retry: 1 }),
      add: effect(counting()),
      remove: effect(failing(error)),
    }))
    hook(store)
    return store
  }

  test('each outcome is announced once, then as settled; a failure that is retried is not', async () => {
    const heard = listenTo(events)
    for (const field of Object.values(kennel().getState())) {
      field.trigger()
      await advance(1000)
    }
    expect(heard).toEqual([
      ['success', 'dogs', undefined, undefined],
      ['settled', 'dogs', undefined, undefined],
      ['error', 'cats', undefined, error],
      ['settled', 'cats', undefined, error],
      ['success', undefined, 'add', undefined],
      ['settled', undefined, 'add', undefined],
      ['error', undefined, 'remove', error],
      ['settled', undefined, 'remove', error],
    ])
  })

  test("a store's events are its own", async () => {
    const [one, other] = [kennel(), kennel()]
    const heard = listenTo(createEvents(one))
    other.getState().add.trigger()
    one.getState().dogs.trigger()
    await advance(1000)
    expect(heard.map(([type, key]) => `${type} ${key}`)).toEqual(['success dogs', 'settled dogs'])
  })

  test('a listener gets a CustomEvent, until it is removed or, with once, has had one', async () => {
    const store = kennel()
    const source = createEvents(store)
    const [once, removed] = [[], []]
    const listener = (event) => removed.push(event)
    source.addEventListener('success', (event) => once.push(event), { once: true })
    source.addEventListener('success', listener)
    for (const round of [1, 2, 3]) {
      if (round === 3) source.removeEventListener('success', listener)
      store.getState().add.trigger()
      await advance(1000)
    }
    expect([once.length, removed.length]).toEqual([1, 2])
    expect(once[0]).toBeInstanceOf(CustomEvent)
  })
})
