import { type Query, query } from 'dogged-query/leo'
import { expectTypeOf, test } from 'vitest'

test("a fetcher's context is typed with no annotation", () => {
  const dogs: Query<{ breed: string }, number> = query(
    async ({ signal, attempt }) => {
      expectTypeOf(signal).toEqualTypeOf<AbortSignal>()
      return attempt
    },
    (s) => [s.breed],
  )
  expectTypeOf(dogs.value).toEqualTypeOf<number | undefined>()
})
