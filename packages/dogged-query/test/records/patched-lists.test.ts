// A call may patch a query that holds records, rather than the record.
import { expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { fido, liked, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

async function openList() {
  const kennel = openKennel()
  await kennel.load('list', [rex()])
  /** Makes a call that patches the list, and gives the function that has it succeed. */
  async function patchList(update) {
    kennel.store.getState().save.trigger(({ state, patch }) => patch(state.views.at('list'), update))
    await flush()
    const { resolve } = kennel.sender.last
    return (result?) => {
      resolve(result)
      return flush()
    }
  }
  const like = () => patchList((dogs) => dogs.map(liked))
  return { ...kennel, patchList, like, likes: () => kennel.shown('list')[0].likes }
}

test.each([0, 1, 5])('a held result with %i likes takes the place of the change', async (count) => {
  const { like, likes } = await openList()
  await (await like())({ ...rex(), likes: count })
  expect(likes()).toBe(count)
})

test("another query's later copy takes the place of the change", async () => {
  const { like, likes, load } = await openList()
  await (await like())()
  await load('one', liked(rex()))
  expect(likes()).toBe(1)
})

test('a copy that overlaps the call gives only its other news, and the list goes stale', async () => {
  const { like, load, shown, isStale } = await openList()
  const succeed = await like()
  await load('one', { id: 1, name: 'Bo', likes: 1 })
  expect(shown('list')).toEqual([{ id: 1, name: 'Bo', likes: 1 }])
  await succeed()
  expect([shown('list')[0].likes, await isStale('list')]).toEqual([1, true])
})

test("one call's result does not count twice beneath the next call's change", async () => {
  const { like, likes } = await openList()
  const [first, second] = [await like(), await like()]
  await first(liked(rex()))
  expect(likes()).toBe(2)
  await second(liked(liked(rex())))
  expect(likes()).toBe(2)
})

test.each([
  ['its result', fido()],
  ['no result', undefined],
])('a row that a call has added with %s follows its record', async (_, result) => {
  const { patchList, shown, dog, view } = await openList()
  await (await patchList((dogs) => [...dogs, fido()]))(result)
  dog(2).update(renamed('Bo'))
  expect(names(shown('list'))).toEqual(['Rex', 'Bo'])
  dog(2).remove()
  await flush()
  view('list').update((dogs) => dogs.map(liked))
  expect(shown('list')).toEqual([liked(rex())])
})

test('such a record is forgotten once the list has been fetched without it', async () => {
  const { patchList, dog, load } = await openList()
  await (await patchList((dogs) => [...dogs, fido()]))(fido())
  expect(dog(2).value).toEqual(fido())
  await load('list', [rex()])
  expect(dog(2).value).toBeUndefined()
})
