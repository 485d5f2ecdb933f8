import { describe, expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { names, openKennel, renamed } from './kennel'

withFakeClock()

/** Holds every object with an `id` as a dog, and with a `handle` as a person, outer ones first. */
function holdAll(value, { state, hold }) {
  const parts = new Set([value])
  for (const part of parts) {
    if (part.id) hold(state.dogs, part)
    if (part.handle) hold(state.people, part)
    if (part.isShallow) return hold(state.dogs, part.dog)
    for (const child of Object.values(part)) if (child && typeof child === 'object') parts.add(child)
  }
}

const open = () => openKennel({ holds: holdAll })
const ann = (more?) => ({ handle: 'ann', name: 'Ann', ...more })
const bob = () => ({ handle: 'bob', name: 'Bob' })
const owned = (owner = ann(), id = 1) => ({ id, name: 'Rex', owner })

describe('a record inside another', () => {
  test('changes everywhere, in the outer record too, in one update', async () => {
    const { load, shown, dog, person, countUpdates } = open()
    await load('all', [owned(), owned(ann(), 2)])
    await load('ann', ann())
    const updates = countUpdates()
    person('ann').update(renamed('Anne'))
    const owners = [...shown('all').map((one) => one.owner), shown('ann'), dog(1).value.owner]
    expect(names(owners)).toEqual(Array(4).fill('Anne'))
    expect(updates.count).toBe(1)
  })

  test('takes the news of a reply whose query holds only the outer one', async () => {
    const { load, shown, view } = open()
    await load('all', [owned()])
    view('all').watch()
    await load('ann', ann())
    await load('shallow', { isShallow: true, dog: owned(ann({ name: 'Annie' })) })
    expect(names([shown('ann'), shown('all')[0].owner])).toEqual(['Annie', 'Annie'])
  })

  test('is changed by an update of the outer one, which an older reply does not undo', async () => {
    const { load, request, shown, dog } = open()
    await load('all', [owned()])
    const answer = await request('ann')
    dog(1).update((one) => ({ ...one, owner: { ...one.owner, name: 'Anne' } }))
    await answer(ann())
    expect([shown('ann').name, shown('all')[0].owner.name]).toEqual(['Anne', 'Anne'])
  })

  test.each(['reply', 'update'])(
    'is replaced by a different one from a %s, and never mixed with it',
    async (by) => {
      const { load, shown, dog, person } = open()
      await load(1, owned(ann({ email: 'ann@example.com' })))
      await load('ann', ann())
      const full = { ...bob(), email: 'bob@example.com' }
      if (by === 'reply') await load('all', [owned(full)])
      else dog(1).update((one) => ({ ...one, owner: full }))
      expect([shown(1).owner, dog(1).value.owner, shown('ann')]).toEqual([full, full, ann()])
      person('bob').update(renamed('Rob'))
      expect(shown(1).owner.name).toBe('Rob')
    },
  )

  test('is not mixed with one of another id even if neither is held', async () => {
    const { load, shown, isStale } = openKennel()
    await load(1, { id: 1, vet: { id: 7, name: 'Kay', phone: '1' } })
    await load('all', [{ id: 1, vet: { id: 8, name: 'Lee' } }])
    expect([shown(1).vet, await isStale(1)]).toEqual([{ id: 7, name: 'Kay', phone: '1' }, true])
  })

  test('that an update brings in is set right by what is known of it', async () => {
    const { load, shown, dog } = open()
    await load('all', [owned()])
    await load('bob', { ...bob(), name: 'Rob' })
    dog(1).update((one) => ({ ...one, owner: bob() }))
    expect(names([shown('all')[0].owner, shown('bob'), dog(1).value.owner])).toEqual(['Rob', 'Rob', 'Rob'])
  })

  test('is corrected in an older reply, whose news of the list around it stands', async () => {
    const { load, request, shown, dog, person } = open()
    await load('ann', ann({ dogs: [{ id: 1, name: 'Rex' }] }))
    const answer = await request('people')
    dog(1).update(renamed('Max'))
    await answer([
      ann({
        dogs: [
          { id: 2, name: 'Fido' },
          { id: 1, name: 'Rex' },
        ],
      }),
    ])
    expect(names(shown('people')[0].dogs)).toEqual(['Fido', 'Max'])
    expect(shown('ann').dogs).toEqual([
      { id: 2, name: 'Fido' },
      { id: 1, name: 'Max' },
    ])
    expect(person('ann').value).toEqual(shown('ann'))
  })

  test('leaves the lists inside records when it is removed, and stays out', async () => {
    const { load, shown, dog, person, isStale } = open()
    await load('ann', ann({ dogs: [{ id: 1 }, { id: 2 }] }))
    dog(1).remove()
    person('ann').update((one) => ({ ...one, dogs: [...one.dogs, { id: 3 }] }))
    expect(shown('ann').dogs).toEqual([{ id: 2 }, { id: 3 }])
    expect(await isStale('ann')).toBe(false)
  })

  test('shows its own optimistic change beside that of the outer one', async () => {
    const { load, shown, store, sender } = open()
    await load('ann', ann({ dogs: [{ id: 1, name: 'Rex' }] }))
    store.getState().write.trigger(({ state, patch }) => {
      patch(state.people.at('ann'), (one) => ({ ...one, dogs: [...one.dogs, { id: 2, name: 'Fido' }] }))
      patch(state.dogs.at(1), renamed('Max'))
      patch(state.dogs.at(2), renamed('Spot'))
    })
    expect(names(shown('ann').dogs)).toEqual(['Max', 'Spot'])
    await flush()
    sender.last.resolve()
    await flush()
    expect(names(shown('ann').dogs)).toEqual(['Max', 'Spot'])
  })
})

describe('records of their own kind', () => {
  test('change at every depth of a tree, whose other branches keep their identity', async () => {
    const { load, shown, dog } = open()
    await load('tree', {
      id: 1,
      pups: [
        { id: 2, pups: [{ id: 4, name: 'Pip', pups: [] }] },
        { id: 3, pups: [] },
      ],
    })
    await load('branch', { id: 2, pups: [{ id: 4, name: 'Pip' }] })
    const other = shown('tree').pups[1]
    dog(4).update(renamed('Pop'))
    const leaves = [shown('tree').pups[0].pups[0], shown('branch').pups[0], dog(1).value.pups[0].pups[0]]
    expect(names(leaves)).toEqual(['Pop', 'Pop', 'Pop'])
    expect(shown('tree').pups[1]).toBe(other)
  })

  test.each([
    ['without the field', {}],
    ['with an empty list', { friends: [] }],
    ['with null', { friends: null }],
  ])('that hold one another, cut short %s, keep the shape that was sent', async (_, end) => {
    const { load, shown, dog } = open()
    const pack = (name) => {
      const one = (id) => ({ id, name: id === 1 ? name : 'Other' })
      return [1, 2, 3].map((id) => ({
        ...one(id),
        friends: [1, 2, 3].filter((other) => other !== id).map((other) => ({ ...one(other), ...end })),
      }))
    }
    await load('all', pack('Rex'))
    expect(shown('all')).toEqual(pack('Rex'))
    dog(1).update(renamed('Max'))
    expect(shown('all')).toEqual(pack('Max'))
    await load('all', pack('Spot'))
    expect(shown('all')).toEqual(pack('Spot'))
  })

  test('that the app puts inside one another stay a tree, which can be saved', async () => {
    const { load, shown, dog, store } = open()
    await load(
      'all',
      [1, 2].map((id) => ({ id, name: 'Rex', friend: null })),
    )
    const befriend = (id) => (one) => ({ ...one, friend: dog(id).value })
    const [first, second] = shown('all')
    store.getState().write.trigger(({ state, patch }) => {
      patch(state.dogs.at(1), (one) => ({ ...one, friend: second }))
      patch(state.dogs.at(2), (one) => ({ ...one, friend: first }))
    })
    expect(() => JSON.stringify(shown('all'))).not.toThrow()
    store.getState().write.cancel()
    dog(1).update(befriend(2))
    dog(2).update(befriend(1))
    dog(1).update(renamed('Max'))
    const saved = JSON.parse(JSON.stringify(shown('all')))
    expect(saved.map((one) => [one.name, one.friend.id, one.friend.name])).toEqual([
      ['Max', 2, 'Rex'],
      ['Rex', 1, 'Max'],
    ])
  })
})

describe('a cycle in a value', () => {
  function household(size = 2) {
    const owner = ann({ dogs: [] })
    for (let id = 1; id <= size; id++) owner.dogs.push({ id, name: 'Rex', owner })
    return owner.dogs
  }

  test('stays a cycle, and shows a change all the way round', async () => {
    const { load, shown, dog, person } = open()
    await load('all', household())
    await load('again', household())
    dog(1).update(renamed('Max'))
    person('ann').update(renamed('Anne'))
    dog(2).update(renamed('Spot'))
    for (const list of [shown('all'), shown('again')]) {
      expect(names([...list, list[0].owner])).toEqual(['Max', 'Spot', 'Anne'])
      expect(list[1].owner.dogs).toBe(list)
    }
  })

  test('takes optimistic changes, removals and refetches', async () => {
    const { load, shown, dog, write } = open()
    await load('all', household(3))
    const call = await write(renamed('Max'))
    expect(shown('all')[1].owner.dogs[0].name).toBe('Max')
    await call.fail()
    dog(3).remove()
    expect(names(shown('all')[0].owner.dogs)).toEqual(['Rex', 'Rex'])
    await load('all', household(4))
    expect(shown('all')).toHaveLength(4)
  })

  test('that passes through no record is left alone until its query is fetched, and so are the other rows', async () => {
    const { load, shown, isStale } = openKennel()
    const looped = (name) => {
      const meta = { name }
      return { id: 1, name, meta: Object.assign(meta, { self: meta }) }
    }
    await load('all', [looped('Rex'), { id: 2 }])
    const [, other] = shown('all')
    await load(1, looped('Max'))
    expect(names([shown('all')[0], shown('all')[0].meta])).toEqual(['Max', 'Rex'])
    expect(await isStale('all')).toBe(true)
    expect(shown('all')[1]).toBe(other)
  })
})
