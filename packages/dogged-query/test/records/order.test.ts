// Patches of lists and of records, and the results of calls, in the order of those calls.
import { dehydrate, effect, query, stream } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { handFed } from '../live/hand-fed'
import { advance, flush, withFakeClock } from '../support/clock'
import { manual } from '../support/fetchers'
import { fido, holdDogs, liked, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

async function openList(options?) {
  const kennel = openKennel(options)
  await kennel.load('all', [rex(), fido()])
  /** Makes a call that patches the list, and gives the function that has it succeed. */
  async function patchList(update) {
    kennel.store.getState().write.trigger(({ state, patch }) => patch(state.views.at('all'), update))
    await flush()
    const { resolve } = kennel.sender.last
    return () => {
      resolve()
      return flush()
    }
  }
  return { ...kennel, patchList, rows: () => names(kennel.shown('all')) }
}

describe.each([
  ['the first', [0, 1]],
  ['the second', [1, 0]],
])('of two calls, where %s ends first,', (_, order) => {
  async function expectThroughout(ends, read, expected) {
    expect(read()).toEqual(expected)
    for (const index of order) {
      await ends[index]()
      expect(read()).toEqual(expected)
    }
  }

  test('an undo shows over the removal', async () => {
    const { write, patchList, rows, dog } = await openList()
    const ends = [(await write(null)).succeed, await patchList((dogs) => [...dogs, rex()])]
    await expectThroughout(ends, () => [rows(), dog(1).value], [['Fido', 'Rex'], rex()])
  })

  test("a list's patch sees the record's", async () => {
    const { write, patchList, rows } = await openList()
    const ends = [(await write(liked)).succeed, await patchList((dogs) => dogs.filter((dog) => !dog.likes))]
    await expectThroughout(ends, rows, ['Fido'])
  })

  test("a record's patch goes over the list's", async () => {
    const { write, patchList, rows } = await openList()
    const ends = [await patchList((dogs) => dogs.map(renamed('All'))), (await write(renamed('Max'))).succeed]
    await expectThroughout(ends, rows, ['Max', 'All'])
  })

  test('a row that the first adds has a value, with the change of the second', async () => {
    const { load, write, patchList, rows, dog } = await openList()
    await load('all', [fido()])
    const ends = [await patchList((dogs) => [...dogs, rex()]), (await write(renamed('Max'))).succeed]
    await expectThroughout(ends, () => [rows(), dog(1).value.name], [['Fido', 'Max'], 'Max'])
  })

  test('edits of different fields both stay, and results that differ have the list fetched', async () => {
    const { save, shown, isStale } = await openList()
    const [slow, quick] = [await save(renamed('Max')), await save(liked)]
    const both = { id: 1, name: 'Max', likes: 1 }
    const ends = [() => slow.succeed(both), () => quick.succeed(liked(rex()))]
    await expectThroughout(ends, () => shown('all')[0], both)
    expect(await isStale('all')).toBe(true)
  })
})

test('one call may add a row and then patch its record', async () => {
  const { store, sender, rows } = await openList()
  store.getState().write.trigger(({ state, patch }) => {
    patch(state.views.at('all'), (dogs) => [...dogs, { id: 3, name: 'Pip' }])
    patch(state.dogs.at(3), (dog) => ({ ...dog, name: `${dog.name}!` }))
  })
  expect(rows()).toEqual(['Rex', 'Fido', 'Pip!'])
  await flush()
  sender.last.resolve()
  await flush()
  expect(rows()).toEqual(['Rex', 'Fido', 'Pip!'])
})

test('a push that was held back shows once the write has been refused', async () => {
  const { write, dog, shown, isStale } = await openList()
  const call = await write(liked)
  dog(1).update((one) => ({ ...one, name: 'Max', likes: 10 }))
  expect(shown('all')[0]).toEqual({ id: 1, name: 'Max', likes: 1 })
  await call.fail()
  expect([shown('all')[0].likes, await isStale('all')]).toEqual([10, false])
})

test('a change is in what leaves the query once it is confirmed, and not before', async () => {
  const below = manual()
  const { store, write, view, fetcher } = await openList({
    more: { below: query(below, (s) => [s.views.at('all')]) },
  })
  store.getState().below.watch()
  const outside = () => [JSON.stringify(dehydrate(store)).includes('Max'), below.last.context.deps[0][0].name]
  const call = await write(renamed('Max'))
  expect(outside()).toEqual([false, 'Rex'])
  await call.succeed()
  expect(outside()).toEqual([true, 'Max'])
  view('all').trigger()
  await flush()
  expect(names(fetcher.last.context.previous)).toEqual(['Max', 'Fido'])
})

describe("a stream's item that puts back what a write has changed", () => {
  async function openStream(wait) {
    const source = handFed()
    const kennel = await openList({
      more: { news: stream(source, undefined, { holds: holdDogs, timeout: Infinity }) },
    })
    kennel.store.getState().news.watch()
    await (await kennel.write(renamed('Max'))).succeed()
    await advance(wait)
    await source.last().send(liked(rex()))
    return { ...kennel, streamed: () => kennel.store.getState().news.value }
  }

  test('leaves the other queries theirs, and their refetch settles it', async () => {
    const { shown, streamed, load, isStale } = await openStream(100)
    const saved = { id: 1, name: 'Max', likes: 1 }
    expect([shown('all')[0], streamed().name, await isStale('all')]).toEqual([saved, 'Rex', true])
    await load('all', [saved])
    expect(streamed()).toEqual(saved)
  })

  test('is believed after 30 s', async () => {
    expect((await openStream(30_001)).rows()).toEqual(['Rex', 'Fido'])
  })
})

test('a record keeps its key, and its temporary id still finds it, once the server has given another', async () => {
  const sender = manual()
  const add = effect(sender, {
    creates: { id: (dog) => dog.id, savedId: (saved) => saved.id },
    optimistic: (dog, { state, patch }) => patch(state.views.at('all'), (dogs) => [...dogs, dog]),
    holds: holdDogs,
  })
  const { store, shown, dog, person } = await openList({ more: { add } })
  store.getState().add.trigger({ id: 'new', name: 'pip' })
  const seen = new Set()
  store.subscribe(() => seen.add(`${shown('all').map(({ id }) => dog(id).key)}`))
  await flush()
  sender.last.resolve({ id: 3, name: 'Pip' })
  await flush()
  expect([[...seen], shown('all')[2], person(3).key]).toEqual([['1,2,new'], { id: 3, name: 'Pip' }, 3])
  dog('new').update(renamed('Pop'))
  expect([shown('all')[2].name, dog('new')]).toEqual(['Pop', dog(3)])
})
