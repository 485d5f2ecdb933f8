import type { InfiniteQuery, InfiniteQueryFamily, QueryFamily } from 'dogged-query'
import { fetchJson, infiniteQuery, infiniteQueryFamily, queries, queryFamily } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { expectTypeOf, test } from 'vitest'
import { create } from 'zustand'

interface Page {
  names: string[]
  next: string | null
}

interface Kennel {
  breed: string
  dog: QueryFamily<Kennel, number, { name: string }>
  list: InfiniteQuery<Kennel, Page, string>
  walks: InfiniteQueryFamily<Kennel, number, Page, string>
}

const useKennel = create<Kennel>()(
  queries(() => ({
    breed: 'collie',
    dog: queryFamily((id, { signal }) => fetchJson(`/dogs/${id.toFixed()}`, { signal })),
    list: infiniteQuery(
      ({ cursor, state }) => fetchJson(`/${state.breed}?after=${cursor.trim()}`),
      (s) => [s.breed],
      { firstCursor: '', nextCursor: (page) => page.next },
    ),
    walks: infiniteQueryFamily(
      (id, { cursor }) => fetchJson(`/dogs/${id.toFixed()}/walks?after=${cursor.trim()}`),
      () => [],
      {
        firstCursor: (id) => id.toFixed(),
        nextCursor: (page, { pages }) => (pages.length < 9 ? page.next : null),
      },
    ),
  })),
)

test("a family's key and value are typed", () => {
  const { dog } = useKennel.getState()
  expectTypeOf(dog.at(1).value).toEqualTypeOf<{ name: string } | undefined>()
  dog.markStale((id) => id.toFixed() === '1')
  for (const [id] of dog.entries()) expectTypeOf(id).toEqualTypeOf<number>()
  // @ts-expect-error the key is a number
  dog.at('1')
})

test('a paged query is a query of its pages', () => {
  const { list, walks } = useKennel.getState()
  expectTypeOf(list.value).toEqualTypeOf<Page[] | undefined>()
  expectTypeOf(walks.at(1).value).toEqualTypeOf<Page[] | undefined>()
  expectTypeOf(walks.at(1).hasPrevious).toEqualTypeOf<boolean>()
})

test('the hook keeps the fields and methods of a paged query', () => {
  const list = useQuery(useKennel, (s) => s.list)
  expectTypeOf(list.hasNext).toEqualTypeOf<boolean>()
  expectTypeOf(list.loadNext).toExtend<(event: MouseEvent) => void>()
})
