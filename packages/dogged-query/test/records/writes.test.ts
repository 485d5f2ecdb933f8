import { effect } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual } from '../support/fetchers'
import { fido, liked, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

async function openLoaded(options?) {
  const kennel = openKennel(options)
  await kennel.load('all', [rex(), fido()])
  await kennel.load(1, { ...rex(), bio: 'Good' })
  /** One field of dog 1, as the list, the detail and the record have it. */
  const everywhere = (field) =>
    [kennel.shown('all')[0], kennel.shown(1), kennel.dog(1).value].map((one) => one[field])
  return { ...kennel, everywhere }
}

describe('an optimistic change', () => {
  test('shows once on every copy in one update, and is undone if the call fails', async () => {
    const { write, everywhere, shown, countUpdates } = await openLoaded()
    const [, other] = shown('all')
    const updates = countUpdates()
    const call = await write(liked)
    expect([everywhere('likes'), updates.count]).toEqual([[1, 1, 1], 1])
    expect(shown('all')[1]).toBe(other)
    await call.fail()
    expect(everywhere('likes')).toEqual([0, 0, 0])
  })

  test('stays when the call succeeds, with no new objects and no request', async () => {
    const { write, everywhere, shown, isStale } = await openLoaded()
    const call = await write(liked)
    const before = shown('all')
    await call.succeed()
    expect(everywhere('likes')).toEqual([1, 1, 1])
    expect(shown('all')).toBe(before)
    expect(await isStale('all')).toBe(false)
  })

  test('is not made again over a reply that follows its success', async () => {
    const { write, load, everywhere } = await openLoaded()
    await (await write(liked)).succeed()
    await load('all', [{ ...rex(), likes: 1 }])
    expect(everywhere('likes')).toEqual([1, 1, 1])
  })

  test('runs on each copy laid over the other fields, and what it sets shows on all', async () => {
    const { write, shown, dog } = await openLoaded()
    await write((one) => ({ ...one, name: `${one.bio} ${one.name}`, bio: 'New' }))
    expect(shown('all')[0]).toEqual({ ...rex(), name: 'Good Rex', bio: 'New' })
    expect(dog(1).value).toEqual(shown(1))
  })

  test.each([
    ['first', 0, 'Rex!'],
    ['second', 1, 'Max'],
  ])('of two calls is undone alone when the %s fails', async (_, index, left) => {
    const { write, everywhere } = await openLoaded()
    const calls = [await write(renamed('Max')), await write((dog) => ({ ...dog, name: `${dog.name}!` }))]
    await calls[1 - index].succeed()
    expect(everywhere('name')).toEqual(Array(3).fill('Max!'))
    await calls[index].fail()
    expect(everywhere('name')).toEqual(Array(3).fill(left))
  })

  test('lies over what is pushed meanwhile', async () => {
    const { write, everywhere, dog, isStale } = await openLoaded()
    const call = await write(liked)
    dog(1).update(renamed('Max'))
    await call.succeed()
    expect([everywhere('name'), everywhere('likes')]).toEqual([
      ['Max', 'Max', 'Max'],
      [1, 1, 1],
    ])
    expect(await isStale('all')).toBe(false)
  })

  test('holds back a push of the same field, which may be its own, and has the copies refetched', async () => {
    const { write, everywhere, dog, isStale } = await openLoaded()
    const call = await write(liked)
    dog(1).update((one) => ({ ...one, likes: 10 }))
    expect(everywhere('likes')).toEqual([1, 1, 1])
    await call.succeed()
    expect([await isStale('all'), await isStale(1)]).toEqual([true, true])
  })

  test('that has succeeded is not made again over a later edit, while an earlier call is pending', async () => {
    const { write, everywhere, dog } = await openLoaded()
    await write(renamed('Max'))
    await (await write((one) => ({ ...liked(one), bio: 'New' }))).succeed()
    dog(1).update((one) => ({ ...one, likes: 1 }))
    expect([everywhere('likes'), dog(1).value.bio]).toEqual([[1, 1, 1], 'New'])
  })

  test('shows on a row that another optimistic change has added', async () => {
    const { load, store, shown, write } = openKennel()
    await load('all', [fido()])
    store
      .getState()
      .write.trigger(({ state, patch }) => patch(state.views.at('all'), (list) => [...list, rex()]))
    const rename = await write(renamed('Max'))
    expect(names(shown('all'))).toEqual(['Fido', 'Max'])
    await write(null)
    expect(names(shown('all'))).toEqual(['Fido'])
    await rename.fail()
    expect(names(shown('all'))).toEqual(['Fido'])
  })

  test('whose updater throws is reported and left out', async () => {
    const errors = captureConsole('error')
    const { write, everywhere } = await openLoaded()
    await write((dog) => dog.no.such)
    await write(liked)
    expect([everywhere('likes'), errors.length]).toEqual([[1, 1, 1], 1])
  })
})

describe('a reply that overlaps a write', () => {
  test.each([
    ['has the change', 1, 'succeed', 1],
    ['lacks the change', 0, 'succeed', 1],
    ['has a change whose reply is lost', 1, 'lose', 1],
  ])('and %s shows at once, less its news of that record, then goes stale', async (_, likes, end, left) => {
    const { write, load, shown, view, everywhere, fetcher, isStale } = await openLoaded()
    const call = await write(liked)
    await load('search', [
      { ...rex(), name: 'News', likes },
      { ...fido(), name: 'Spot' },
    ])
    expect(shown('search')).toEqual([
      { ...rex(), likes: 1 },
      { ...fido(), name: 'Spot' },
    ])
    expect(view('search').status).toBe('success')
    view('search').watch()
    await flush()
    expect(fetcher.calls).toHaveLength(3)
    await call[end]()
    expect([...everywhere('likes'), shown('search')[0].likes]).toEqual(Array(4).fill(left))
    expect(fetcher.calls.slice(3).map(({ args }) => args[0])).toEqual(['search'])
    expect(await isStale('all')).toBe(end === 'lose')
  })

  test('and lacks the record does not go stale', async () => {
    const { write, load, isStale } = await openLoaded()
    const call = await write(liked)
    await load('search', [fido()])
    await call.succeed()
    expect(await isStale('search')).toBe(false)
  })

  test('and comes after it has succeeded does not undo it', async () => {
    const { write, request, shown, everywhere, isStale } = await openLoaded()
    const answer = await request('search')
    await (await write(liked)).succeed()
    await answer([rex()])
    expect([...everywhere('likes'), shown('search')[0].likes]).toEqual([1, 1, 1, 1])
    expect(await isStale('search')).toBe(true)
  })

  test('does not count twice a success that waits for an earlier call', async () => {
    const { write, load, everywhere } = await openLoaded()
    const first = await write(renamed('Max'))
    await (await write(liked)).succeed()
    await load('search', [{ ...rex(), likes: 1 }])
    await first.succeed()
    expect(everywhere('likes')).toEqual([1, 1, 1])
  })

  test.each([
    ['while it is in flight', false],
    ['after it has succeeded', true],
  ])('and is the first to bring the record shows as it was sent, %s, and goes stale', async (_, isLate) => {
    const { write, request, shown, isStale } = openKennel()
    const answer = await request('all')
    const call = await write(renamed('Max'))
    if (isLate) await call.succeed()
    await answer([rex()])
    expect(names(shown('all'))).toEqual(['Rex'])
    await call.succeed()
    expect([names(shown('all')), await isStale('all')]).toEqual([['Rex'], true])
  })

  test('is not one that was asked for after the write, though the record was unknown', async () => {
    const { write, request, load, shown } = openKennel()
    await request('slow')
    await (await write(liked)).succeed()
    await load('all', [{ ...rex(), likes: 1 }])
    expect(shown('all')[0].likes).toBe(1)
  })
})

describe('an optimistic removal', () => {
  test('hides the record in every list, and a failure puts it back in its place', async () => {
    const { write, shown, dog, isStale } = await openLoaded()
    const call = await write(null)
    expect([names(shown('all')), shown(1).name, dog(1).value]).toEqual([['Fido'], 'Rex', undefined])
    await call.fail()
    expect([names(shown('all')), await isStale(1)]).toEqual([['Rex', 'Fido'], false])
  })

  test('marks stale a query that holds it in another way, once it has succeeded', async () => {
    const { write, shown, isStale } = await openLoaded()
    const call = await write(null)
    expect(await isStale(1)).toBe(false)
    await call.succeed()
    expect([names(shown('all')), await isStale('all'), await isStale(1)]).toEqual([['Fido'], false, true])
  })

  test.each([
    ['known', true],
    ['unknown', false],
  ])('of a record that is %s keeps it out of older replies', async (_, isKnown) => {
    const { write, request, shown } = isKnown ? await openLoaded() : openKennel()
    const [early, late] = [await request('early'), await request('late')]
    const call = await write(null)
    if (isKnown) await early([rex(), fido()])
    await call.succeed()
    await late([rex(), fido()])
    await early([rex(), fido()])
    expect([names(shown('early')), names(shown('late'))]).toEqual([['Fido'], ['Fido']])
  })

  test('is not undone by a result that holds the removed record', async () => {
    const { save, shown } = await openLoaded()
    await (await save(null)).succeed(rex())
    expect(names(shown('all'))).toEqual(['Fido'])
  })
})

describe('a result that the effect holds', () => {
  test("replaces the call's change for the fields that it has, and no flicker shows", async () => {
    const { save, everywhere, store, shown, isStale } = await openLoaded()
    const call = await save((dog) => ({ ...liked(dog), name: 'max' }))
    const seen = new Set()
    store.subscribe(() => seen.add(shown('all')[0].name))
    await call.succeed({ id: 1, name: 'Max' })
    expect([everywhere('name'), everywhere('likes'), [...seen]]).toEqual([
      ['Max', 'Max', 'Max'],
      [1, 1, 1],
      ['Max'],
    ])
    expect(await isStale('all')).toBe(false)
  })

  test('is newer than any request that began before it came, even for a record that nothing held', async () => {
    const { save, request, shown, isStale } = openKennel()
    const call = await save()
    const answer = await request('all')
    await call.succeed({ ...rex(), name: 'Max' })
    await answer([rex()])
    expect([names(shown('all')), await isStale('all')]).toEqual([['Max'], true])
  })

  describe.each([
    ['with optimistic changes', renamed('one'), renamed('two')],
    ['without any', undefined, undefined],
    ['where only the first has one', renamed('one'), undefined],
    ['where only the second has one', undefined, renamed('two')],
  ])('of the later of two calls %s', (_, firstChange, secondChange) => {
    test('ends on top when it comes last', async () => {
      const { save, everywhere } = await openLoaded()
      const [first, second] = [await save(firstChange), await save(secondChange)]
      await first.succeed({ id: 1, name: 'One' })
      expect(everywhere('name')).toEqual(Array(3).fill(secondChange ? 'two' : 'One'))
      await second.succeed({ id: 1, name: 'Two' })
      expect(everywhere('name')).toEqual(Array(3).fill('Two'))
    })

    test('shows at once and stays on top when it comes first', async () => {
      const { save, everywhere } = await openLoaded()
      const [first, second] = [await save(firstChange), await save(secondChange)]
      await second.succeed({ id: 1, name: 'Rex' })
      expect(everywhere('name')).toEqual(Array(3).fill('Rex'))
      await first.succeed({ id: 1, name: 'One', likes: 3 })
      expect([everywhere('name'), everywhere('likes')]).toEqual([Array(3).fill('Rex'), [3, 3, 3]])
    })
  })

  test('yields to a higher version, whichever call or push brought that', async () => {
    const { load, save, dog, shown } = openKennel({ version: (one) => one.version })
    await load('all', [{ id: 1, name: 'Rex', version: 1 }])
    const [first, second] = [await save(renamed('one')), await save(renamed('two'))]
    await second.succeed({ id: 1, name: 'Two', version: 2 })
    await first.succeed({ id: 1, name: 'One', version: 3 })
    expect(shown('all')).toEqual([{ id: 1, name: 'One', version: 3 }])
    const third = await save(renamed('three'))
    dog(1).update(() => ({ id: 1, name: 'Pushed', version: 5 }))
    await third.succeed({ id: 1, name: 'Three', version: 4 })
    expect(shown('all')).toEqual([{ id: 1, name: 'Pushed', version: 5 }])
  })
})

describe('populate', () => {
  async function openWith(options) {
    const sender = manual()
    const kennel = await openLoaded({ more: { send: effect(sender, options) } })
    const send = async (input?) => {
      kennel.store.getState().send.trigger(input)
      await flush()
      const call = sender.last
      return (result?) => {
        call.resolve(result)
        return flush()
      }
    }
    return { ...kennel, send }
  }
  const liking = {
    optimistic: (_, { state, patch }) => patch(state.dogs.at(1), liked),
    populate: (added, _, { state, patch }) =>
      patch(state.dogs.at(1), (dog) => ({ ...dog, likes: dog.likes + added })),
  }

  test("puts its patch in place of the call's change, in the order of the calls", async () => {
    const { send, everywhere, isStale } = await openWith(liking)
    const [first, second] = [await send(), await send()]
    await second(10)
    expect(everywhere('likes')).toEqual([11, 11, 11])
    await first(100)
    expect([everywhere('likes'), await isStale('all')]).toEqual([[110, 110, 110], true])
  })

  test('with no result leaves the change, and the copies go stale', async () => {
    const { send, everywhere, isStale } = await openWith(liking)
    await (await send())()
    expect([everywhere('likes'), await isStale('all'), await isStale(1)]).toEqual([[1, 1, 1], true, true])
  })

  test('removes a record', async () => {
    const { send, shown } = await openWith({
      populate: (id, _, { state, remove }) => remove(state.dogs.at(id)),
    })
    await (await send())(2)
    expect(names(shown('all'))).toEqual(['Rex'])
  })

  test('that adds a row to a list makes it a copy', async () => {
    const { send, shown, dog } = await openWith({
      optimistic: (name, { state, patch }) =>
        patch(state.views.at('all'), (list) => [...list, { id: -1, name }]),
      populate: (saved, _, { state, patch }) => patch(state.views.at('all'), (list) => [...list, saved]),
    })
    await (await send('Pip'))({ id: 3, name: 'Pip' })
    dog(3).update(renamed('Pop'))
    expect(names(shown('all'))).toEqual(['Rex', 'Fido', 'Pop'])
  })
})
