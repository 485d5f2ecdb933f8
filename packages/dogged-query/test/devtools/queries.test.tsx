// @vitest-environment happy-dom
import { fireEvent, screen } from '@testing-library/react'
import { dehydrate, effect, hydrate, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { change, details, enter, factsOf, press, rows, select, showPanel } from './panel'

withReact()

function familyStore(fetcher = recorded(async (id) => `dog ${id}`)) {
  const store = storeOf(() => ({ dog: queryFamily(fetcher) }))
  return { store, fetcher, dog: (id) => store.getState().dog.at(id) }
}

test('a row shows the name, key, status, age, readers and value', async () => {
  const { store, dogs } = dogStore(scripted([{ name: 'Rex' }]))
  await showPanel(store)
  expect(rows()).toEqual(['dogs ["collie"] idle 0 readers'])
  await change(() => [dogs().watch(), dogs().watch()])
  await tick(5500)
  expect(rows()).toEqual(['dogs ["collie"] success 5 s old 2 readers [{name: "Rex"}]'])
  await tick(25_000)
  expect(rows()).toEqual(['dogs ["collie"] stale 30 s old 2 readers [{name: "Rex"}]'])
})

test('a retry shows its number, countdown and cause, and then the final error', async () => {
  const { store, dogs } = dogStore(failing(), { retry: 3 })
  await showPanel(store)
  await change(() => dogs().watch())
  await tick(1100)
  select('dogs')
  expect(factsOf(details())).toMatchObject({ Status: 'retry 3 in 2 s', Failure: 'Error: down' })
  await tick(2000)
  expect(factsOf(details())).toMatchObject({ Status: 'error', Failure: 'Error: down' })
})

test('the panel is no reader: it loads nothing, and keys are collected under its eyes', async () => {
  const { store, dog, fetcher } = familyStore()
  await showPanel(store)
  await change(() => [dog(1).load(), dog(2)])
  select('dog 1')
  await tick(301_000)
  expect(fetcher.calls).toHaveLength(1)
  expect(rows()).toEqual(['dog family, 0 keys'])
  expect(screen.queryByRole('region', { name: 'Details' })).toBeNull()
})

test('refetch, mark stale and reset act on the selected key alone', async () => {
  const { store, dog, fetcher } = familyStore(counting())
  await showPanel(store)
  await change(() => [dog('a').load(), dog('b').load()])
  select('dog "b"')
  await press('Refetch')
  expect([dog('a').value, dog('b').value]).toEqual([1, 3])
  await press('Mark stale')
  expect(rows().slice(1)).toEqual([
    'dog "a" success 0 s old 0 readers 1',
    'dog "b" stale 0 s old 0 readers 3',
  ])
  await press('Reset')
  expect([dog('a').value, dog('b').value]).toEqual([1, undefined])
  expect(fetcher.calls).toHaveLength(3)
})

test('a family’s row acts on all its keys, and “Mark all stale” on the store', async () => {
  const { store, dog, fetcher } = familyStore()
  await showPanel(store)
  await change(() => [dog(1).watch(), dog(2).load()])
  await press('Mark all stale')
  expect(fetcher.calls.map(({ args }) => args[0])).toEqual([1, 2, 1])
  select('dog family')
  await press('Reset')
  expect([dog(1).value, dog(2).value]).toEqual(['dog 1', undefined])
})

test('a value cached under earlier dependencies is listed, and its actions leave the current key alone', async () => {
  const fetcher = counting()
  const { store, dogs, setBreed } = dogStore(fetcher)
  await showPanel(store)
  await change(() => dogs().watch())
  await change(() => setBreed('pug'))
  select('dogs ["collie"]')
  expect(screen.getByRole('button', { name: 'Refetch' }).disabled).toBe(true)
  await press('Mark stale')
  expect(rows()).toEqual([
    'dogs ["collie"] stale 0 s old 0 readers 1',
    'dogs ["pug"] success 0 s old 1 reader 2',
  ])
  await press('Reset')
  expect(dehydrate(store).dogs.entries.map(({ value }) => value)).toEqual([2])
  expect(fetcher.calls).toHaveLength(2)
})

test('a hydrated key that nobody has asked for can be refetched', async () => {
  const server = familyStore()
  await server.dog({ id: 7 }).load()
  const { store, fetcher } = familyStore()
  hydrate(store, dehydrate(server.store))
  await showPanel(store)
  select('dog {"id":7}')
  await press('Refetch')
  expect(fetcher.last.args[0]).toEqual({ id: 7 })
})

test('the details count the optimistic changes in a value', async () => {
  const store = storeOf(() => ({
    dogs: query(manual(), undefined, { initialValue: ['Rex'] }),
    add: effect(manual(), {
      optimistic: (dog, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, dog]),
    }),
  }))
  await showPanel(store)
  await change(() => store.getState().add.trigger('Fido'))
  select('dogs')
  expect(factsOf(details()).Optimistic).toBe('1 change over the server’s value')
  expect(details().querySelector('pre').textContent).toBe('[\n  "Rex",\n  "Fido"\n]')
})

test('rows can be filtered by name or key, and by status', async () => {
  const { store, dog } = familyStore(recorded(async (id) => id || Promise.reject({ status: 404 })))
  await showPanel(store)
  await change(() => ['Rex', 'Fido', ''].map((id) => dog(id).load()))
  enter('Filter by name or key', 'rex')
  expect(rows()).toEqual([expect.stringContaining('"Rex"')])
  enter('Filter by status', 'Failed')
  expect(screen.getByText('No key matches.')).toBeTruthy()
  enter('Filter by name or key', '')
  expect(rows()).toEqual(['dog "" error 0 readers'])
})

test('of 10,000 keys only a screenful is drawn or printed, and the keyboard and scrolling reach the rest', async () => {
  const printed = new Set()
  const { store, dog } = familyStore()
  for (let id = 1; id <= 10_000; id++) {
    const value = new Error()
    value.toString = () => `dog ${printed.add(id) && id}`
    dog(id).setValue(value)
  }
  await showPanel(store)
  expect(rows()[0]).toBe('dog family, 10,000 keys')
  expect(rows().length).toBeLessThan(50)
  expect(printed.size).toBeLessThan(50)

  const list = screen.getByRole('listbox')
  fireEvent.keyDown(list, { key: 'End' })
  fireEvent.keyDown(list, { key: 'ArrowUp' })
  const active = document.getElementById(list.getAttribute('aria-activedescendant'))
  expect(active.textContent).toMatch(/^dog 9999 /)
  expect(active.getAttribute('aria-posinset')).toBe('10000')
  fireEvent.scroll(list, { target: { scrollTop: 5000 * 28 } })
  expect(rows()).toContainEqual(expect.stringMatching(/^dog 5000 /))
})

test('a disabled query says so, and cannot be refetched until it is enabled', async () => {
  const store = storeOf(() => ({
    isOn: false,
    dogs: query({ fetch: counting(), enabled: (state) => state.isOn }),
  }))
  await showPanel(store)
  select('dogs')
  expect(factsOf(details()).Disabled).toBe('It loads nothing until it is enabled')
  expect(screen.getByRole('button', { name: 'Refetch' }).disabled).toBe(true)
  await change(() => store.setState({ isOn: true }))
  expect(factsOf(details())).not.toHaveProperty('Disabled')
  await press('Refetch')
  expect(store.getState().dogs.value).toBe(1)
})

test('the panel’s own refetches are not counted as readers', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  await showPanel(store)
  select('dogs')
  await press('Refetch')
  await press('Refetch')
  expect(rows()).toEqual(['dogs ["collie"] loading 0 readers'])
  await change(() => dogs().watch())
  await change(() => fetcher.last.resolve('Rex'))
  expect(rows()).toEqual(['dogs ["collie"] success 0 s old 1 reader "Rex"'])
})
