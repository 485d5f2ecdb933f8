import { type EffectContext, effect, field, type PendingCall, queryFamily } from 'dogged-query'
import { useMutation } from 'dogged-query/react'
import { expectTypeOf, test } from 'vitest'
import type { StoreApi } from 'zustand'

interface Draft {
  id: string
  title: string
}

interface Card extends Draft {
  revision: number
}

declare const store: StoreApi<unknown>
declare function save(draft: Draft, revision?: number): Promise<Card>
declare function search(filter: { text: string }): Promise<Draft[]>

const cards = field('cards', queryFamily({ fetch: search }))

const addCard = field(
  'addCard',
  effect((draft: Draft, { previous }) => save(draft, previous?.revision), {
    subject: (draft) => expectTypeOf(draft).toEqualTypeOf<Draft>(),
    creates: { id: (draft) => draft.id, savedId: (saved) => saved.revision },
    latestWins: true,
    delay: 1000,
    optimistic: (draft, { patch }) =>
      patch(cards, (list, filter) => (draft.title.includes(filter.text) ? [...list, draft] : list)),
  }),
)

test('an effect that uses the options of a line keeps its input and its result', () => {
  const add = addCard(store.getState())
  const call = add.trigger({ id: 'new', title: 'Walk' }, { delay: 5000 })
  expectTypeOf(call).resolves.toEqualTypeOf<Card>()
  expectTypeOf(call.stored).toEqualTypeOf<Promise<boolean>>()
  expectTypeOf(add.calls).toEqualTypeOf<readonly PendingCall<Draft>[]>()
  // @ts-expect-error A delay is a number.
  add.trigger({ id: 'new', title: 'Walk' }, { delay: '5s' })
})

test('the id that a call creates is a string', () => {
  // @ts-expect-error A number could be anything in a later input.
  effect((card: Card) => save(card), { creates: { id: (card) => card.revision } })
})

test('previous takes the type that the context is given', () => {
  effect((draft: Draft, { previous }: EffectContext<unknown, Card>) => {
    expectTypeOf(previous).toEqualTypeOf<Card | undefined>()
    return save(draft)
  })
})

test("the hook's trigger takes a delay beside its callbacks", () => {
  const { trigger, calls } = useMutation(store, addCard)
  const call = trigger(
    { id: 'new', title: 'Walk' },
    { delay: 5000, onSuccess: (card) => expectTypeOf(card).toEqualTypeOf<Card>() },
  )
  expectTypeOf(call.cancel).toEqualTypeOf<() => void>()
  expectTypeOf(calls).toEqualTypeOf<readonly PendingCall<Draft>[]>()
})
