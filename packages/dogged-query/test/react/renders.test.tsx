// @vitest-environment happy-dom
import { render, renderHook } from '@testing-library/react'
import { infiniteQuery, queryFamily } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { manual, recorded, scripted } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

test('a component that reads only the value ignores refreshes, retries and unrelated state', async () => {
  const { store, dogs } = dogStore(scripted(new Error('a'), new Error('b'), ['Rex']), {
    initialValue: ['Rex'],
  })
  let renders = 0
  renderHook(() => {
    renders++
    return useQuery(store, (s) => s.dogs).value
  })
  await perform(dogs().trigger)
  await tick(1000)
  await perform(() => store.setState({ visits: 1 }))
  expect([dogs().status, renders]).toEqual(['success', 1])
})

test('a field that is first read in a later render is up to date, and is followed from then on', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher, { initialValue: 'Rex' })
  const { result, rerender } = renderHook((field) => useQuery(store, (s) => s.dogs)[field], {
    initialProps: 'value',
  })
  await perform(dogs().trigger)
  rerender('isFetching')
  expect(result.current).toBe(true)
  await perform(() => fetcher.last.resolve('Rex'))
  expect(result.current).toBe(false)
})

test('a field read by a child that was handed the result is followed', async () => {
  const { store, dogs } = dogStore(manual(), { initialValue: 'Rex' })
  const Status = ({ of }) => of.status
  const Dogs = () => <Status of={useQuery(store, (s) => s.dogs)} />
  const { container } = render(<Dogs />)
  await perform(dogs().trigger)
  expect(container.textContent).toBe('loading')
})

test('the result keeps its identity while nothing changes', async () => {
  const { store } = dogStore(manual(), { initialValue: 'Rex' })
  const { result, rerender } = renderHook(() => useQuery(store, (s) => s.dogs))
  await tick()
  const before = result.current
  rerender()
  expect(result.current).toBe(before)
})

test('the fields and methods of a paged query reach the component', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({
    list: infiniteQuery(fetcher, () => [], { firstCursor: 0, nextCursor: (page) => page.next }),
  }))
  const { result } = renderHook(() => {
    const { hasNext, isLoadingNext, loadNext } = useQuery(store, (s) => s.list)
    return { hasNext, isLoadingNext, loadNext }
  })
  await tick()
  await perform(() => fetcher.last.resolve({ next: 1 }))
  await perform(result.current.loadNext)
  expect(result.current).toMatchObject({ hasNext: true, isLoadingNext: true })
  await perform(() => fetcher.last.resolve({ next: null }))
  expect(result.current).toMatchObject({ hasNext: false, isLoadingNext: false })
})

/** Mounts rows that each read their own key, and counts the selector calls and renders that follow. */
async function mountRows(count) {
  const store = storeOf(() => ({ dog: queryFamily(recorded(async (id) => `dog ${id}`)) }))
  const work = { selections: 0, renders: 0 }
  function Row({ id }) {
    work.renders++
    const { value } = useQuery(store, (s) => {
      work.selections++
      return s.dog.at(id)
    })
    return <li>{value}</li>
  }
  const { container } = render([...Array(count).keys()].map((id) => <Row key={id} id={id} />))
  await tick()
  expect(container.lastChild.textContent).toBe(`dog ${count - 1}`)
  const mounting = { ...work }
  Object.assign(work, { selections: 0, renders: 0 })
  await perform(() => store.getState().dog.at(3).setValue('Rex'))
  expect(container.children[3].textContent).toBe('Rex')
  return { mounting, updating: work }
}

test('among five thousand rows, mounting is linear and one update costs what it does among ten', async () => {
  const few = await mountRows(10)
  const many = await mountRows(5000)
  expect(many.mounting.renders).toBeLessThanOrEqual(500 * few.mounting.renders)
  expect(many.mounting.selections).toBeLessThanOrEqual(500 * few.mounting.selections)
  expect(many.updating).toEqual({ renders: 1, selections: few.updating.selections })
}, 300_000)

test('a selector that calls a function of the state follows whatever that function reads', async () => {
  const store = storeOf((set, get) => {
    let suffix = ''
    return {
      id: 'rex',
      selectedId: () => get().id + suffix,
      addSuffix(text) {
        suffix = text
        set({})
      },
      dog: queryFamily(async (id) => id),
    }
  })
  const { result } = renderHook(() => useQuery(store, (s) => s.dog.at(s.selectedId())).value)
  await perform(() => store.setState({ id: 'bo' }))
  expect(result.current).toBe('bo')
  await perform(() => store.getState().addSuffix('bby'))
  expect(result.current).toBe('bobby')
})
