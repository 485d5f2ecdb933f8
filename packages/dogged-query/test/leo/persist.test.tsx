// @vitest-environment happy-dom
import { beforeEach, expect, test } from 'vitest'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { sleep } from '../support/clock'
import { manual, scripted } from '../support/fetchers'
import { perform, withReact } from '../support/react'
import { describeBoth, dogged, leo, loaded, mount, pass } from './libraries'

withReact()
beforeEach(() => localStorage.clear())

function open({ effect, hook, merge, partialize, query }, fetcher = manual(), options = {}) {
  const creator = () => ({
    breed: 'collie',
    add: effect(manual()),
    dogs: query(fetcher, (s) => [s.breed, s.add]),
    cats: query(fetcher),
  })
  const store = create(persist(creator, { name: 'kennel', merge, partialize, ...options }))
  const useAsync = hook(store, false)
  return { store, read: (name = 'dogs') => mount(() => useAsync((s) => s[name])) }
}

async function save(library, value: unknown = [{ name: 'Rex' }]) {
  const { store } = open(library, scripted(value))
  store.setState({ breed: 'pug' })
  await perform(() => store.getState().dogs.trigger())
}

describeBoth((library) => {
  test('queries are saved as their values, and effects are not saved', async () => {
    await save(library)
    expect(localStorage.getItem('kennel')).toBe(
      '{"state":{"breed":"pug","dogs":{"value":[{"name":"Rex"}]},"cats":{}},"version":0}',
    )
  })

  test.each([
    ['leo-query', leo],
    ['dogged-query/leo', dogged],
  ])('what %s saved shows in the first render and is not fetched again', async (_name, writer) => {
    await save(writer)
    const fetcher = manual()
    const { store, read } = open(library, fetcher)
    const reader = read()
    await pass(500)
    expect(reader.renders[0]).toEqual(loaded([{ name: 'Rex' }]))
    expect([store.getState().breed, fetcher.times]).toEqual(['pug', []])
  })

  test.each([[0], [false], [null], ['']])('a saved %j is a value', async (value) => {
    await save(leo, value)
    expect(open(library).read().shown).toEqual(loaded(value))
  })

  test('a query that was saved empty loads, and a restored one still follows its dependencies', async () => {
    await save(leo)
    const { store, read } = open(library, scripted('new'))
    const readers = [read('cats'), read('dogs')]
    await perform(() => store.setState({ breed: 'husky' }))
    await pass(500)
    expect(readers.map(({ shown }) => shown)).toEqual([loaded('new'), loaded('new')])
  })

  test('async storage is left alone until it is read, and its values then show', async () => {
    const saved = JSON.stringify({ state: { cats: { value: 'Tom' } }, version: 0 })
    const writes = []
    const storage = createJSONStorage(() => ({
      getItem: () => sleep(200).then(() => saved),
      setItem: (_name, text) => writes.push(text),
      removeItem() {},
    }))
    const { read } = open(library, manual(), { storage })
    await pass(150)
    expect(writes).toEqual([])
    await pass(100)
    expect(read('cats').shown).toEqual(loaded('Tom'))
  })

  test('rehydrate takes in what another tab saved', async () => {
    const { store, read } = open(library, scripted('mine'))
    const reader = read('cats')
    await pass(500)
    localStorage.setItem('kennel', JSON.stringify({ state: { cats: { value: 'theirs' } }, version: 0 }))
    await perform(() => store.persist.rehydrate())
    expect(reader.shown).toEqual(loaded('theirs'))
  })

  test.each(['{"state":{"dogs":5,"cats":null,"add":{}},"version":0}', '{"state":', '{"version":0}'])(
    'storage that holds %s leaves the fields working',
    async (text) => {
      localStorage.setItem('kennel', text)
      const { store, read } = open(library, scripted('new'))
      const reader = read()
      await pass(500)
      expect(reader.shown).toEqual(loaded('new'))
      expect(store.getState().add.trigger).toBeTypeOf('function')
    },
  )
})
