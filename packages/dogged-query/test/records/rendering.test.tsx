// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { effect, field, query, queryFamily, records } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { memo, StrictMode } from 'react'
import { expect, test } from 'vitest'
import { useStore } from 'zustand'
import { manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { fido, renamed, rex } from './kennel'

withReact()

const dogs = field(
  'dogs',
  records((dog) => dog.id),
)
const holds = (value, { hold }) => hold(dogs, value)

test('only the rows that show a record render again when it changes', async () => {
  const sender = manual()
  const lists = field(
    'lists',
    queryFamily({ fetch: async (ids) => ids.map((id) => ({ id, name: 'Rex' })), holds }),
  )
  const rename = field(
    'rename',
    effect(sender, { optimistic: (name, { patch }) => patch(dogs.at(2), renamed(name)) }),
  )
  const store = storeOf(() => ({}))
  const renders = []
  const Row = memo(({ list, dog }) => {
    renders.push(`row ${dog.id} of ${list}`)
    return dog.name
  })
  function List({ ids }) {
    renders.push(`list ${ids}`)
    return useQuery(store, lists.at(ids)).value?.map((dog) => <Row key={dog.id} list={ids} dog={dog} />)
  }
  function Badge({ id }) {
    renders.push(`badge ${id}`)
    return useStore(store, dogs.at(id)).value?.name
  }
  const { container } = render(
    <>
      <List ids={[1, 2]} />
      <List ids={[2, 3]} />
      <List ids={[3, 4]} />
      <Badge id={2} />
      <Badge id={3} />
    </>,
  )
  await tick()
  const rendersOf = async (action) => {
    renders.length = 0
    await perform(action)
    return [...renders]
  }
  const showing = ['list 1,2', 'row 2 of 1,2', 'list 2,3', 'row 2 of 2,3', 'badge 2']
  expect(await rendersOf(() => dogs.at(2)(store.getState()).update(renamed('Max')))).toEqual(showing)
  expect(await rendersOf(() => rename(store.getState()).trigger('Bo'))).toEqual(showing)
  expect(await rendersOf(() => sender.last.resolve())).toEqual([])
  expect(container.textContent).toBe('RexBoBoRexRexRexBoRex')
})

test('a record serves as the placeholder of its detail, from when a list brings it', async () => {
  const [listFetcher, detailFetcher] = [manual(), manual()]
  const list = field('list', query({ fetch: listFetcher, holds }))
  const detail = field('detail', query({ fetch: detailFetcher, holds }))
  const store = storeOf(() => ({}))
  function Detail() {
    const placeholder = useStore(store, dogs.at(1)).value
    const { value } = useQuery(store, detail, { placeholder })
    return `${value?.name} ${value?.bio}`
  }
  const { container } = render(<Detail />, { wrapper: StrictMode })
  await perform(() => list(store.getState()).load())
  await perform(() => listFetcher.last.resolve([rex(), fido()]))
  expect(container.textContent).toBe('Rex undefined')
  await perform(() => detailFetcher.last.resolve({ ...rex(), bio: 'Good' }))
  expect(container.textContent).toBe('Rex Good')
})
