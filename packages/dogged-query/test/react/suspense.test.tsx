// @vitest-environment happy-dom
import { fireEvent, render } from '@testing-library/react'
import { query, queryFamily, resetQueries } from 'dogged-query'
import { useSuspenseQueries, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode, Suspense } from 'react'
import { expect, test } from 'vitest'
import { sleep } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { Boundary, perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

/** Renders what `useText` returns under StrictMode, an error boundary and Suspense. */
async function suspend(useText) {
  const Text = () => String(useText())
  let view: ReturnType<typeof render>
  await perform(() => {
    view = render(
      <StrictMode>
        <Boundary>
          <Suspense fallback="waiting">
            <Text />
          </Suspense>
        </Boundary>
      </StrictMode>,
    )
  })
  await tick()
  return {
    unmount: view.unmount,
    text: () => view.container.textContent,
    async resetBoundary() {
      await perform(() => fireEvent.click(view.getByRole('button')))
      await tick()
    },
  }
}

const suspendOnDogs = (store) => suspend(() => useSuspenseQuery(store, (s) => s.dogs).value)

test.each(['Rex', undefined])(
  'a component suspends until the value %s arrives, on one request',
  async (value) => {
    const fetcher = manual()
    const { text } = await suspendOnDogs(dogStore(fetcher).store)
    expect(text()).toBe('waiting')
    await perform(() => fetcher.last.resolve(value))
    expect([text(), fetcher.calls.length]).toEqual([String(value), 1])
  },
)

test('a stale value shows without suspending while it refreshes', async () => {
  const fetcher = manual()
  const { store } = dogStore(fetcher, { initialValue: 'old' })
  await tick(60_000)
  const { text } = await suspendOnDogs(store)
  expect(text()).toBe('old')
  await perform(() => fetcher.last.resolve('new'))
  expect(text()).toBe('new')
})

test('a component stays suspended through the retries', async () => {
  const { text } = await suspendOnDogs(dogStore(scripted(new Error('a'), new Error('b'), 'Rex')).store)
  expect(text()).toBe('waiting')
  await tick(1000)
  expect(text()).toBe('Rex')
})

test('a failed refresh keeps the value on screen and hands over the error', async () => {
  const { store, dogs } = dogStore(failing(), { initialValue: 'Rex', retry: false })
  const { text } = await suspend(() => {
    const { value, error } = useSuspenseQuery(store, (s) => s.dogs)
    return `${value} ${error?.message}`
  })
  await perform(dogs().trigger)
  expect(text()).toBe('Rex down')
})

test('a failure with no value reaches the boundary, and each reset makes one new run', async () => {
  captureConsole('error')
  const fetcher = scripted(new Error('first'), new Error('second'), 'Rex')
  const { text, resetBoundary } = await suspendOnDogs(dogStore(fetcher, { retry: false }).store)
  await tick(10)
  expect([text(), fetcher.calls.length]).toEqual(['caught first', 1])
  await resetBoundary()
  await tick(5000)
  expect([text(), fetcher.calls.length]).toEqual(['caught second', 2])
  await resetBoundary()
  expect([text(), fetcher.calls.length]).toEqual(['Rex', 3])
})

test.each([{ gcTime: 0 }, { staleTime: 0 }, { gcTime: 0, staleTime: 0 }])(
  'a suspended entry with %j renders, and there is no fetch loop',
  async (options) => {
    const fetcher = recorded(() => sleep(100).then(() => 'Rex'))
    const store = storeOf(() => ({ dog: queryFamily(fetcher, () => [], options) }))
    const { text } = await suspend(() => useSuspenseQuery(store, (s) => s.dog.at(1)).value)
    for (let step = 0; step < 10; step++) await tick(500)
    expect([text(), fetcher.calls.length]).toEqual(['Rex', 1])
  },
)

test('a failed entry with gcTime: 0 reaches the boundary, and there is no fetch loop', async () => {
  captureConsole('error')
  const fetcher = recorded(() => sleep(100).then(() => Promise.reject(new Error('down'))))
  const store = storeOf(() => ({ dog: queryFamily(fetcher, () => [], { gcTime: 0, retry: false }) }))
  const { text } = await suspend(() => useSuspenseQuery(store, (s) => s.dog.at(1)).value)
  for (let step = 0; step < 10; step++) await tick(500)
  expect([text(), fetcher.calls.length]).toEqual(['caught down', 1])
})

test.each([
  ['a change of key', ({ setBreed }) => setBreed('pug')],
  ['resetQueries', ({ store }) => resetQueries(store)],
])('%s suspends a mounted component again', async (_, change) => {
  const fetcher = manual()
  const kennel = dogStore(fetcher)
  kennel.dogs().setValue('old')
  const { text } = await suspendOnDogs(kennel.store)
  await perform(() => change(kennel))
  expect(text()).toBe('waiting')
  await perform(() => fetcher.last.resolve('new'))
  expect([text(), fetcher.calls.length]).toEqual(['new', 1])
})

test('a key that changes during the first suspension is the one that shows', async () => {
  const fetcher = manual()
  const { store, setBreed } = dogStore(fetcher)
  const { text } = await suspendOnDogs(store)
  await perform(() => setBreed('pug'))
  await perform(() => fetcher.calls[0].resolve('collies'))
  await perform(() => fetcher.calls[1].resolve('pugs'))
  expect(text()).toBe('pugs')
})

test('a component suspended on a disabled query fetches nothing until it is enabled', async () => {
  const fetcher = counting()
  const { store } = dogStore(fetcher, { enabled: (s) => s.visits > 0 })
  const { text } = await suspendOnDogs(store)
  expect([text(), fetcher.calls.length]).toEqual(['waiting', 0])
  await perform(() => store.setState({ visits: 1 }))
  expect(text()).toBe('1')
})

test('a component that unmounts while suspended does not keep its query needed', async () => {
  const fetcher = manual()
  const { store } = dogStore(fetcher, { refetchInterval: 10_000 })
  const { unmount } = await suspendOnDogs(store)
  unmount()
  fetcher.last.resolve('Rex')
  await tick(600_000)
  expect(fetcher.calls).toHaveLength(1)
})

test('a component that suspends on three queries starts all three together', async () => {
  const fetcher = recorded((ms) => sleep(ms).then(() => ms))
  const store = storeOf(() => ({ dog: queryFamily(fetcher, () => [], { gcTime: 0 }) }))
  const { text } = await suspend(() =>
    useSuspenseQueries(store, (s) => [s.dog.at(100), s.dog.at(9000), s.dog.at(200)]).map((dog) => dog.value),
  )
  for (let step = 0; step < 8; step++) await tick(1000)
  expect(text()).toBe('waiting')
  await tick(1000)
  expect([text(), fetcher.times]).toEqual(['100,9000,200', [0, 0, 0]])
})

test('one failure in a list reaches the boundary, and a reset reloads that query alone', async () => {
  captureConsole('error')
  const [fetchCats, fetchDogs] = [scripted('cats'), scripted(new Error('down'), 'dogs')]
  const store = storeOf(() => ({ cats: query(fetchCats), dogs: query(fetchDogs) }), { retry: false })
  const { text, resetBoundary } = await suspend(() =>
    useSuspenseQueries(store, (s) => [s.cats, s.dogs]).map((pets) => pets.value),
  )
  await tick(10)
  expect(text()).toBe('caught down')
  await resetBoundary()
  expect([text(), fetchCats.calls.length, fetchDogs.calls.length]).toEqual(['cats,dogs', 1, 2])
})
