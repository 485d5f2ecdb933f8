// What real APIs send: one record in several shapes.
import { dehydrate, hydrate, query } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { holdDogs, openKennel, renamed, rex } from './kennel'

withFakeClock()

const ann = { id: 7, name: 'Ann', address: { city: 'Oslo' } }
const long = 'A good dog who likes long walks'

describe('a field in a reply', () => {
  const cuts = [
    ['a summary', ann, { id: 8, name: 'Bob' }],
    ['summaries in a list', [ann], [{ id: 7 }, { id: 8 }]],
    ['a summary deep inside', { home: { town: 'Ayr', street: 'High' } }, { home: { town: 'Ely' } }],
    ['another case of a union', { type: 'failed', reason: 'full' }, { type: 'done', url: '/a' }],
    ['a map with a key less', { heart: 1, smile: 1 }, { heart: 1 }],
    ['an excerpt', long, 'A good dog'],
    ['an excerpt with an ellipsis', long, 'A good dog…'],
    ['the start of a list', ['a', 'b', 'c'], ['a']],
    ['the end of a list', ['a', 'b', 'c'], ['c']],
    ['an empty list', ['a'], []],
    ['an id in place of an object', ann, 7],
    ['an object in place of an id', 7, ann],
  ]

  test.each(cuts)('that may be %s leaves the other copy its own, and stale', async (_, own, next) => {
    const { load, shown, isStale } = openKennel()
    await load(1, { ...rex(), part: own })
    await load('all', [{ ...rex(), name: 'Max', part: next }])
    expect([shown(1), shown('all')[0].part]).toEqual([{ ...rex(), name: 'Max', part: own }, next])
    expect([await isStale('all'), await isStale(1)]).toEqual([false, true])
  })

  test.each(cuts)('that is %s reaches a copy that agreed with the last reply', async (_, own, next) => {
    const { load, shown, isStale } = openKennel()
    await load(1, { ...rex(), part: own })
    await load('all', [{ ...rex(), part: own }])
    await load('all', [{ ...rex(), part: next }])
    expect([shown(1).part, await isStale(1)]).toEqual([next, false])
  })

  test('that was an excerpt last time never replaces the whole text', async () => {
    const { load, shown, isStale } = openKennel()
    await load('all', [{ id: 1, bio: 'A good' }])
    await load(1, { id: 1, bio: long })
    await load('all', [{ id: 1, bio: 'Barks at' }])
    expect([shown(1).bio, await isStale(1)]).toEqual([long, true])
  })

  test('that the app sets as a summary never replaces the full form, which the list had taken', async () => {
    const { load, shown, view } = openKennel()
    await load('all', [{ id: 1, owner: { id: 7 } }])
    await load(1, { id: 1, owner: ann })
    view('all').setValue([{ id: 1, owner: { id: 7 } }])
    expect(shown(1).owner).toEqual(ann)
  })

  test('never replaces the full form after a hand-over in which the list had taken it', async () => {
    const [server, { store, load, shown }] = [openKennel(), openKennel()]
    await server.load('all', [{ id: 1, owner: { id: 7 } }])
    await server.load(1, { id: 1, owner: ann })
    hydrate(store, dehydrate(server.store))
    await load('all', [{ id: 1, owner: { id: 7 } }])
    expect(shown(1).owner).toEqual(ann)
  })

  test('that is known to be a summary has the detail fetched only once', async () => {
    const { load, isStale } = openKennel()
    const loadBoth = async () => {
      await load('all', [{ id: 1, owner: { id: 7 } }])
      await load(1, { id: 1, owner: ann })
    }
    await loadBoth()
    await loadBoth()
    await load('all', [{ id: 1, owner: { id: 7 } }])
    expect(await isStale(1)).toBe(false)
    await load('all', [{ id: 1, owner: { id: 8 } }])
    expect(await isStale(1)).toBe(true)
  })

  test('that is fuller than what a later reply has is kept, and stale', async () => {
    const { load, request, shown, isStale } = openKennel()
    const answer = await request(1)
    await load('all', [{ id: 1, owner: { id: 8 } }])
    await answer({ id: 1, owner: ann })
    expect([shown(1).owner, await isStale(1)]).toEqual([ann, true])
  })

  test('that is nested too deep to compare is left alone, with no error', async () => {
    const errors = captureConsole('error')
    const nest = (end) => Array.from({ length: 5000 }).reduce((inner) => ({ inner }), { end })
    const { load, shown, isStale } = openKennel()
    await load(1, { ...rex(), deep: nest(1) })
    const { deep } = shown(1)
    await load('all', [{ ...rex(), name: 'Max', deep: nest(2) }])
    expect([shown(1).deep === deep, shown(1).name, await isStale(1), errors]).toEqual([true, 'Max', true, []])
  })
})

describe('an updater', () => {
  test('runs on each shape of a field', async () => {
    const { load, shown, write } = openKennel()
    await load(1, { id: 1, owner: ann })
    await load('all', [{ id: 1, owner: { id: 7, name: 'Ann' } }])
    const call = await write((dog) => ({ ...dog, owner: { ...dog.owner, name: 'Anne' } }))
    const expected = [
      { ...ann, name: 'Anne' },
      { id: 7, name: 'Anne' },
    ]
    expect([shown(1).owner, shown('all')[0].owner]).toEqual(expected)
    await call.succeed()
    expect([shown(1).owner, shown('all')[0].owner]).toEqual(expected)
  })

  test('changes what only the fuller copy has', async () => {
    const { load, shown, dog } = openKennel()
    await load(1, { id: 1, bio: long })
    await load('all', [{ id: 1, bio: 'A good' }])
    dog(1).update((one) => ({ ...one, bio: one.bio.replace('long', 'short') }))
    expect([shown(1).bio, shown('all')[0].bio]).toEqual(['A good dog who likes short walks', 'A good'])
  })

  test.each([[{ heart: 1, smile: 1 }], [{}]])(
    'gives a map the keys %j, pending and saved',
    async (reactions) => {
      const { load, shown, save, isStale } = openKennel()
      await load('all', [{ id: 1, reactions: { heart: 1 } }])
      const call = await save((dog) => ({ ...dog, reactions }))
      expect(shown('all')[0].reactions).toEqual(reactions)
      await call.succeed({ id: 1, reactions })
      expect([shown('all')[0].reactions, await isStale('all')]).toEqual([reactions, false])
    },
  )

  test("adds a field to a row, whose query's next reply takes it from no other copy", async () => {
    const { load, dog, isStale } = openKennel()
    await load('all', [rex()])
    await load(1, { ...rex(), bio: 'Good' })
    dog(1).update((one) => ({ ...one, bio: 'Best' }))
    await load('all', [rex()])
    expect([dog(1).value.bio, await isStale(1)]).toEqual(['Best', false])
  })

  test('deletes a field from every copy, one in an older reply too', async () => {
    const { load, request, shown, dog } = openKennel()
    await load('all', [{ ...rex(), isLost: true }])
    const answer = await request(1)
    dog(1).update(({ isLost: _, ...rest }) => rest)
    await answer({ ...rex(), isLost: true })
    expect([shown('all')[0], shown(1), dog(1).value]).toStrictEqual([rex(), rex(), rex()])
  })
})

describe('a flag that the server leaves out', () => {
  test('leaves the record with its last copy, and shows when it is set again', async () => {
    const { load, shown, dog, write } = openKennel()
    await load('all', [{ ...rex(), isLost: true }])
    await load('all', [rex()])
    await (await write(renamed('Max'))).succeed()
    expect([shown('all')[0], dog(1).value]).toStrictEqual(Array(2).fill({ ...rex(), name: 'Max' }))
    await write((one) => ({ ...one, isLost: true }))
    expect(shown('all')[0].isLost).toBe(true)
  })

  test.each([
    ['comes', {}, { isLost: true }],
    ['goes', { isLost: true }, {}],
  ])('makes the other queries stale when it %s', async (_, before, after) => {
    const { load, isStale } = openKennel()
    await load('all', [{ ...rex(), ...before }])
    await load(1, { ...rex(), ...before })
    await load(1, { ...rex(), ...after })
    expect([await isStale('all'), await isStale(1)]).toEqual([true, false])
  })

  test('leaves the record when the only copy that has it is collected', async () => {
    const { load, view, dog } = openKennel()
    await load('all', [rex()])
    await load(1, { ...rex(), bio: 'Good' })
    view(1).reset()
    expect(dog(1).value).toStrictEqual(rex())
    await load(1, { ...rex(), bio: 'Good' })
    expect(dog(1).value.bio).toBe('Good')
  })
})

describe('a field that differs in every reply', () => {
  function openSigned(declare) {
    const requests = []
    const signed = (name, deps?, shape = (dog) => dog) => {
      const fetch = async () => {
        const photo = { url: `/rex.png?signature=${requests.push(name)}` }
        await sleep(100)
        return shape({ ...rex(), photo })
      }
      return query(fetch, deps, { holds: holdDogs })
    }
    const more = declare(signed)
    const { store } = openKennel({ more })
    for (const name of Object.keys(more)) store.getState()[name].watch()
    return { store, requests }
  }

  test('does not send a dependent query round again, and reaches the one above', async () => {
    const { store, requests } = openSigned((signed) => ({
      me: signed('me'),
      posts: signed('posts', (s) => [s.me]),
    }))
    await advance(60_000)
    expect(requests).toEqual(['me', 'posts'])
    expect(store.getState().me.value).toEqual(store.getState().posts.value)
  })

  test.each([
    ['side by side', (signed) => ({ a: signed('a'), b: signed('b'), c: signed('c') })],
    [
      'in two shapes',
      (signed) => ({ a: signed('a'), b: signed('b', undefined, (dog) => ({ ...dog, photo: { size: 1 } })) }),
    ],
    [
      'below one query',
      (signed) => ({ a: signed('a'), b: signed('b', (s) => [s.a]), c: signed('c', (s) => [s.a]) }),
    ],
    [
      'in a chain',
      (signed) => ({ a: signed('a'), b: signed('b', (s) => [s.a]), c: signed('c', (s) => [s.b]) }),
    ],
    [
      'in two chains',
      (signed) => ({
        a: signed('a'),
        b: signed('b', (s) => [s.a]),
        c: signed('c'),
        d: signed('d', (s) => [s.c]),
      }),
    ],
  ])('comes to rest among queries %s', async (_, declare) => {
    const { requests } = openSigned(declare)
    await advance(5000)
    const count = requests.length
    await advance(60_000)
    expect(requests).toHaveLength(count)
    expect(count).toBeLessThanOrEqual(12)
  })
})

describe('in a store with no owner', () => {
  test.each(['one', 'other'])(
    'a reply of %s query leaves the key of another user its own, and stale',
    async (name) => {
      const mine = () =>
        query(
          async ({ deps }) => ({ id: 1, note: `by ${deps[0]}` }),
          (s) => [s.user],
          { holds: holdDogs },
        )
      const { store } = openKennel({ more: { user: 'ann', one: mine(), other: mine() } })
      await store.getState().one.load()
      store.setState({ user: 'bob' })
      await store.getState()[name].load()
      store.setState({ user: 'ann' })
      expect(store.getState().one.value.note).toBe('by ann')
      store.getState().one.watch()
      expect(store.getState().one.isFetching).toBe(true)
      await flush()
    },
  )
})

describe('a wrapped row', () => {
  const holds = (rows, { state, hold }) => {
    for (const row of rows) hold(state.dogs, [row.node, row.dog, row.rival])
  }

  test('goes with its record at once, and comes back in its place if the call fails', async () => {
    const { load, shown, write, dog, isStale } = openKennel({ holds })
    const edges = [1, 2].map((id) => ({ cursor: `at ${id}`, node: { id } }))
    await load('all', edges)
    const call = await write(null)
    expect(shown('all')).toEqual([edges[1]])
    await call.fail()
    expect(shown('all')).toEqual(edges)
    dog(1).remove()
    dog(2).update(renamed('Spot'))
    expect([shown('all'), await isStale('all')]).toEqual([
      [{ cursor: 'at 2', node: { id: 2, name: 'Spot' } }],
      false,
    ])
  })

  test.each([
    ['goes if it has nothing else to stand for', { score: 3, dog: rex() }, 0],
    ['stays if it has an id of its own', { id: 'walk', dog: rex() }, 1],
    ['stays if it has another record', { dog: rex(), rival: { id: 2 } }, 1],
  ])('that is no edge %s, and its query goes stale', async (_, row, left) => {
    const { load, shown, dog, isStale } = openKennel({ holds })
    await load('all', [row])
    dog(1).remove()
    expect([shown('all').length, await isStale('all')]).toEqual([left, true])
  })
})
