import { effect, field, queryFamily, records } from 'dogged-query'
import { expect, test } from 'vitest'
import { manual } from '../support/fetchers'
import { storeOf } from '../support/store'

test('a record’s patch shows on a value that is only another patch’s `initial`, though its kind is bound later', () => {
  const dogRecords = field(
    'dogRecords',
    records((found) => found.id),
  )
  const dog = field('dog', queryFamily({ fetch: manual(), holds: (one, { hold }) => hold(dogRecords, one) }))
  const add = field(
    'add',
    effect(manual(), {
      optimistic: (initial, { patch }) => patch(dog.at(initial.id), (known) => known, { initial }),
    }),
  )
  const rename = field(
    'rename',
    effect(manual(), {
      optimistic: (name, { patch }) => patch(dogRecords.at('new'), (known) => ({ ...known, name })),
    }),
  )
  const store = storeOf(() => ({}))
  add(store.getState()).trigger({ id: 'new', name: 'Blizzard' })
  rename(store.getState()).trigger('Flurry')
  expect(dog.at('new')(store.getState()).value).toEqual({ id: 'new', name: 'Flurry' })
})
