// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { queryFamily } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { Activity, StrictMode, Suspense, startTransition, useLayoutEffect, useState } from 'react'
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

const Dogs = ({ store }) => useQuery(store, (s) => s.dogs).value ?? 'nothing'

const never = new Promise(() => {})
function Suspended() {
  throw never
}

test('StrictMode makes one request and does not abort it', async () => {
  const fetcher = manual()
  const { container } = render(<Dogs store={dogStore(fetcher).store} />, { wrapper: StrictMode })
  await tick()
  expect(fetcher.calls.map((call) => call.context.signal.aborted)).toEqual([false])
  await perform(() => fetcher.last.resolve('Rex'))
  expect(container.textContent).toBe('Rex')
})

test('under StrictMode the retries keep their schedule and end on unmount', async () => {
  const fetcher = failing()
  const { unmount } = render(<Dogs store={dogStore(fetcher).store} />, { wrapper: StrictMode })
  await tick(3500)
  unmount()
  await tick(60_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000])
})

test('no frame shows two values when the store changes in the middle of a concurrent render', async () => {
  const { store, dogs } = dogStore(manual(), { initialValue: 'old' })
  const frames = []
  function Interruption() {
    if (dogs().value === 'old') dogs().setValue('new')
    return ' '
  }
  function Page() {
    useLayoutEffect(() => {
      frames.push(view.container.textContent)
    })
    return [
      <Dogs key="before" store={store} />,
      <Interruption key="between" />,
      <Dogs key="after" store={store} />,
    ]
  }
  const view = render(null)
  await perform(() => startTransition(() => view.rerender(<Page />)))
  expect(frames).toEqual(['new new'])
})

test('a render that never commits fetches nothing', async () => {
  const fetcher = counting()
  const { store } = dogStore(fetcher)
  await perform(() =>
    render(
      <Suspense>
        <Dogs store={store} />
        <Suspended />
      </Suspense>,
    ),
  )
  expect(fetcher.calls).toEqual([])
})

test('while a transition to another entry is suspended, the entry on screen stays live', async () => {
  const store = storeOf(() => ({ dog: queryFamily(recorded(async (id) => `dog ${id}`)) }))
  let choose: (id: number) => void
  function Page() {
    const [id, setId] = useState(1)
    choose = setId
    const { value } = useQuery(store, (s) => s.dog.at(id))
    return id === 1 ? value : <Suspended />
  }
  const { container } = render(<Page />, { wrapper: Suspense })
  await tick()
  await perform(() => startTransition(() => choose(2)))
  await perform(() => store.getState().dog.at(1).setValue('Rex'))
  expect(container.textContent).toBe('Rex')
})

test('a hidden Activity is no reader, and catches up when it is shown', async () => {
  const fetcher = counting()
  const { store, dogs } = dogStore(fetcher)
  const page = (mode) => (
    <Activity mode={mode}>
      <Dogs store={store} />
    </Activity>
  )
  const { container, rerender } = render(page('visible'))
  await tick()
  await perform(() => rerender(page('hidden')))
  await perform(dogs().markStale)
  expect(fetcher.calls).toHaveLength(1)
  await perform(() => rerender(page('visible')))
  await tick()
  expect(container.textContent).toBe('2')
})

test('an Activity shown after its entry was collected loads it again and follows it', async () => {
  const store = storeOf(() => ({ dog: queryFamily(counting(), () => [], { gcTime: 1000 }) }))
  const selectRex = (s) => s.dog.at('Rex')
  const Rex = () => useQuery(store, selectRex).value
  const rex = <Rex />
  const { container, rerender } = render(<Activity mode="visible">{rex}</Activity>)
  await tick()
  rerender(<Activity mode="hidden">{rex}</Activity>)
  await tick(5000)
  rerender(<Activity mode="visible">{rex}</Activity>)
  await tick()
  expect(container.textContent).toBe('2')
  await perform(() => selectRex(store.getState()).setValue('written'))
  expect(container.textContent).toBe('written')
})
